// Banco's table, which is his best reply to X until the user edits it, and Punto's reply to that table.
import { Fault, Panel, Retry, Segments, VERBATIM, faultAt, moveAmongCells } from "../shared/controls.js";
import { brief, decimal, signedPercent } from "../shared/numbers.js";
import { TakeAway } from "../shared/take.js";
import { classes, counted, html, range } from "../shared/view.js";

export const SIGHTS = [...range(10).map(String), "stand"];
const TOTALS = range(8);
const LOOKS = { tied: ["=", "either"], draw: ["D", "draw"], stand: ["S", "stand"], mixed: ["p", "mix"] };

const heading = (sight) => (sight === "stand" ? "none" : sight);
export const cellName = (infoset) => infoset.replace("|stand", " when Punto stands").replace("|8", " against an 8").replace("|", " against a ");

function lookOf({ table, indifferent }, total, column) {
  if (indifferent.includes(`${total}|${SIGHTS[column]}`)) return "tied";
  return { 1: "draw", 0: "stand" }[table[column][total]] ?? "mixed";
}

const asTable = (replies) => ({
  header: ["Banco’s total", ...SIGHTS.map(heading)],
  rows: [
    ...TOTALS.map((total) => [total, ...SIGHTS.map((_, column) => {
      const look = lookOf(replies, total, column);
      return look === "mixed" ? replies.table[column][total] : LOOKS[look][0];
    })]),
    ["Y", ...replies.y],
  ],
  note: "By Punto’s third card. D: draw. S: stand. A number is the chance of drawing, and = marks a tie.",
});

/** A column of the user's table is a threshold as it was typed, or the chances of drawing. */
const columnsOf = ({ y, table }) => y.map((threshold, column) => threshold ?? table[column]);

function Tableau({ replies, own, error, onChange }) {
  const columns = own ?? columnsOf(replies);
  const flip = (total, column) => {
    const chances = Array.isArray(columns[column]) ? columns[column] : replies.table[column];
    onChange(columns.with(column, chances.with(total, chances[total] === "1" ? "0" : "1")));
  };
  const cell = (total, column) => {
    const [name, look] = [`${total}|${SIGHTS[column]}`, lookOf(replies, total, column)];
    const differs = replies.unlike_baccarat.includes(name);
    const word = look === "mixed" ? `draw with probability ${brief(replies.table[column][total])}` : LOOKS[look][1];
    const label = `${cellName(name)}: ${word}${differs ? ", unlike baccarat" : ""}`;
    return html`<td><button type="button" class=${classes(look, differs && "unusual")} data-infoset=${name} aria-label=${label} title=${label}
      tabindex=${total || column ? -1 : 0} onClick=${() => flip(total, column)}>${LOOKS[look][0]}</button></td>`;
  };
  const threshold = (sight, column) => {
    const value = (Array.isArray(columns[column]) ? replies.y[column] : columns[column]) ?? "";
    const shown = /^\d+\/\d{3,}$/.test(value) && value === replies.y[column] && !own ? decimal(value, 3) : value;
    return html`<td><input type="text" ...${VERBATIM} aria-label=${`Y ${cellName(`|${sight}`).trim()}`} placeholder="–" title=${value} value=${shown}
      aria-invalid=${Boolean(faultAt(error, `/table/${column}`))} onFocus=${(event) => event.target.select()}
      onInput=${(event) => onChange(columns.with(column, event.target.value))} /></td>`;
  };
  return html`<table class="tableau">
    <caption>Banco’s total, by Punto’s third card</caption>
    <thead><tr><td />${SIGHTS.map((sight) => html`<th scope="col">${heading(sight)}</th>`)}</tr></thead>
    <tbody onKeyDown=${moveAmongCells}>${TOTALS.map((total) => html`<tr><th scope="row">${total}</th>${SIGHTS.map((_, column) => cell(total, column))}</tr>`)}</tbody>
    <tfoot><tr><th scope="row">Y</th>${SIGHTS.map(threshold)}</tr></tfoot>
  </table>`;
}

function puntoPlays({ x, draws, indifferent }) {
  if (x) return x[0] === x[1] ? String(x[0]) : `any X from ${x[0]} to ${x[1]}`;
  return `draw on ${draws.join(", ") || "nothing"}${indifferent.length ? `; either on ${indifferent.join(", ")}` : ""}`;
}

function Facts({ replies: { payoff, best_payoff: best, punto, indifferent, unlike_baccarat: unlike } }) {
  const cells = (count, one, many) => counted(count, `cell ${one}`, `cells ${many}`);
  return html`<dl class="facts" aria-live="polite">
    <div><dt>Banco earns</dt><dd>${signedPercent(payoff, 4)}${payoff !== best && html`<small>at best ${signedPercent(best, 4)}</small>`}</dd></div>
    <div>
      <dt>Punto’s reply, X*(Y)</dt>
      <dd>${punto.map((reply) => html`${puntoPlays(reply)}<small>
        ${reply.if_banco ? `if Banco ${reply.if_banco} on the ties` : `which earns ${signedPercent(reply.payoff, 4)}`}
      </small>`)}</dd>
    </div>
    <div>
      <dt>Against baccarat</dt>
      <dd>${unlike.length ? cells(unlike.length, "differs", "differ") : indifferent.length ? "equally good" : "the same"}
        ${indifferent.length > 0 && html`<small>${cells(indifferent.length, "is", "are")} tied</small>`}</dd>
    </div>
  </dl>`;
}

/** `own` is the user's table, which is kept while the best reply is on view. */
export function BancoPanel({ work, editing, own, note, set }) {
  const { value: replies, error } = work;
  const problem = faultAt(error, "/table") ? html`<${Fault} error=${error} />` : !faultAt(error, "/x", "/game") && html`<${Retry} work=${work} />`;
  const title = editing ? "Your table for Banco, Y" : "Banco’s best reply, Y*(X)";
  if (!replies) {
    return error && html`<${Panel} title=${title}>
      ${problem}${editing && html`<button type="button" onClick=${() => set({ editing: false })}>Show the best reply</button>`}
    <//>`;
  }
  const mixes = replies.is_equilibrium ? replies.indifferent.map((name) => {
    const [total, sight] = name.split("|");
    return `on ${cellName(name)} with probability ${brief(replies.table[SIGHTS.indexOf(sight)][total], 13)}`;
  }) : [];
  return html`<${Panel} title=${title} note=${note} aside=${html`<${TakeAway} title=${title} table=${() => asTable(replies)} />`}>
    <div class="table-tools">
      <${Segments} label="Banco’s table" quiet value=${editing} options=${[[false, "Best reply"], [true, "Your table"]]}
        onChange=${(chosen) => set({ editing: chosen, y: chosen ? own ?? columnsOf(replies) : own ?? [] })} />
      <p class="hint">Press a cell, or type a threshold in Y.</p>
    </div>
    <div class=${classes("stack", work.stale && "stale")} aria-busy=${work.busy}>
      <${Tableau} replies=${replies} own=${editing ? own : null} error=${error} onChange=${(y) => set({ editing: true, y })} />
      <ul class="legend tableau">
        <li><span class="draw">D</span>Draw</li><li><span class="stand">S</span>Stand</li>
        ${editing ? html`<li><span class="mixed">p</span>Mix</li>` : html`<li><span class="tied">=</span>Either</li>`}
        <li><span class="stand unusual" />Unlike the baccarat rule</li>
      </ul>
      ${replies.y.includes(null) && html`<p class="hint">A dash in Y marks a column that no threshold describes: Banco stands on a total, and draws on a higher one.</p>`}
      ${mixes.length > 0 && html`<p class="hint">This X is the equilibrium’s. There Banco draws ${mixes.join(", and ")}, so that Punto gains nothing by changing X.</p>`}
      <${Facts} replies=${replies} />
    </div>
    ${problem}
  <//>`;
}
