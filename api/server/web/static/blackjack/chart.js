// The best chart for the rules, with each cell's values.
import { run } from "../shared/api.js";
import { Heading, Notes, Panel, Scroller, Stats, Work, moveAmongCells } from "../shared/controls.js";
import { useWork } from "../shared/hooks.js";
import { percent, signed } from "../shared/numbers.js";
import { TablePanel, TakeAway } from "../shared/take.js";
import { classes, html, sentence, useState } from "../shared/view.js";
import { LETTERS, nameOf, ranked } from "./moves.js";

const UP_CARDS = [..."23456789TA"];
const GROUPS = [["hard", "Hard totals"], ["soft", "Soft totals"], ["pair", "Pairs"]];
const MOVES = Object.fromEntries(Object.entries(LETTERS).map(([move, letter]) => [letter, move]));
const MOST_EXCEPTIONS = 8;

const tens = (text) => text.replaceAll("T", "10");
const paired = (text) => text.replace(/^pair (.)/, "$1,$1");
const meaning = ([first, otherwise]) => nameOf(MOVES[first]) + (otherwise ? `, or else ${MOVES[otherwise.toUpperCase()]}` : "");

/** "hard 16|T" as "Hard 16 v 10". */
export const situation = (name) => sentence(tens(paired(name)).replace("|", " v ").replace("|otherwise", ", otherwise"));

export const Code = ({ code }) => html`<span class="code ${MOVES[code[0]]}">${code}</span>`;

export const Key = ({ children }) => html`<ul class="legend">
  ${[..."HSDPR"].map((code) => html`<li><${Code} code=${code} />${meaning(code)}</li>`)}${children}
</ul>`;

/** The up-cards, or with the hole card seen, the dealer's totals. */
function columnsOf(chart) {
  const names = [...new Set(Object.values(chart).flatMap(Object.keys))];
  return names.every((name) => UP_CARDS.includes(name)) ? UP_CARDS : names;
}

const rowsOf = (chart, group) => Object.keys(chart).filter((row) => row.startsWith(group));
const rowName = (row) => tens(paired(row).replace(/^\w+ /, ""));

const asTables = (chart, columns = columnsOf(chart)) => GROUPS.map(([group, title]) => ({
  title,
  header: [title, ...columns.map(tens)],
  rows: rowsOf(chart, group).map((row) => [rowName(row), ...columns.map((column) => chart[row][column] ?? null)]),
}));

/** One tab stop; the arrow keys move among its cells. */
function Grid({ title, rows, chart, chosen, onChoose, onHover }) {
  const columns = columnsOf(chart);
  const heading = (column) => tens(column).replace("hard ", "").replace("soft ", "s");
  const names = rows.flatMap((row) => columns.filter((up) => chart[row][up]).map((up) => `${row}|${up}`));
  const stop = names.includes(chosen) ? chosen : names[0];
  const cell = (row, up, code = chart[row][up], name = `${row}|${up}`) => code && html`<button type="button"
    class=${classes("code", MOVES[code[0]], name === chosen && "chosen")} tabindex=${name === stop ? 0 : -1}
    aria-label="${situation(name)}: ${code}, ${meaning(code)}"
    onFocus=${() => onChoose(name)} onClick=${() => onChoose(name)} onMouseEnter=${() => onHover(name)}>${code}</button>`;
  return html`<table class="chart" onKeyDown=${moveAmongCells} onMouseLeave=${() => onHover(null)}>
    <caption>${title}</caption>
    <thead><tr><td />${columns.map((up) => html`<th scope="col">${heading(up)}</th>`)}</tr></thead>
    <tbody>
      ${rows.map((row) => html`<tr>
        <th scope="row">${rowName(row)}</th>
        ${columns.map((up) => html`<td>${cell(row, up)}</td>`)}
      </tr>`)}
    </tbody>
  </table>`;
}

function Values({ report, name }) {
  const [row, up] = name.split("|");
  const values = report.chart_values[row]?.[up];
  if (!values) return html`<${Panel} class="values" title="Values" note="Point at a cell, or move to one with the arrow keys." />`;
  const code = report.chart[row][up];
  const widest = Math.max(...Object.values(values).map(Math.abs), 1);
  const bar = (value) => ({ width: `${(50 * Math.abs(value)) / widest}%`, [value < 0 ? "right" : "left"]: "50%" });
  return html`<${Panel} class="values" title=${situation(name)} note="${meaning(code)}. Values are in bets." aside=${html`<${Code} code=${code} />`}>
    <dl aria-live="polite">
      ${ranked(values).map(([move, value]) => html`<div class=${classes(move === MOVES[code[0]] && "best")}>
        <dt>${nameOf(move)}</dt><dd><span class="track"><i style=${bar(value)} /></span>${signed(value, 4)}</dd>
      </div>`)}
    </dl>
  <//>`;
}

export function Chart({ game, state, set, share }) {
  const request = { path: "solve", body: { game } };
  const work = useWork((control) => run(request, control), []);
  const byTotals = work.value && columnsOf(work.value.report.chart) !== UP_CARDS;
  const [hovered, setHovered] = useState(null);
  const choose = (cell) => {
    setHovered(null);
    set({ cell });
  };
  const grid = (chart, [group, title]) => {
    const rows = rowsOf(chart, group);
    return rows.length > 0 && html`<${Grid} title=${title} rows=${rows} chart=${chart} chosen=${state.cell} onChoose=${choose} onHover=${setHovered} />`;
  };
  return html`<div class="page">
    <${Heading} title="Basic strategy" aside=${share(request)}>The best chart for these rules, from every way that the cards can fall.<//>
    <${Work} work=${work} doing="Counting every round">${({ report, warnings }) => html`
      <${Stats} items=${[
        ["House edge by chart", percent(-report.chart_payoff, 4)],
        ["With best play by cards", percent(-report.cards_payoff, 4)],
        ["The chart gives up", percent(report.chart_loss, 4)],
      ]} />
      <${Notes} notes=${warnings} />
      <div class="charting">
        <${Panel} title="The chart" note=${byTotals ? "Your hand, by the dealer’s total. An s marks a soft total." : "Your hand, by the dealer’s up-card."}
          aside=${html`<${TakeAway} title="Basic strategy" table=${() => asTables(report.chart)} />`}>
          ${byTotals
            ? html`<${Scroller} label="Charts"><div class="charts wide">${GROUPS.map((group) => grid(report.chart, group))}</div><//>`
            : html`<div class="charts">${GROUPS.map((group) => grid(report.chart, group))}</div>`}
          <${Key}><li>A small letter is the move when the first is not allowed.</li><//>
        <//>
        <${Values} report=${report} name=${hovered ?? state.cell} />
        ${report.exceptions.length > 0 && html`<${TablePanel} title="Where the cards matter" note="The most important exceptions to the chart."
          columns=${[["Hand"], ["Best"], ["Gain", percent]]} figures=${2} shows=${(_, at) => at < MOST_EXCEPTIONS}
          rows=${report.exceptions.map(({ at, best, gain }) => [situation(at), nameOf(best), gain])} />`}
      </div>`}
    <//>
  </div>`;
}
