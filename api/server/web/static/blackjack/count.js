// Counting cards with a bet spread: what it wins, how fast, and at which true counts.
import { run } from "../shared/api.js";
import { Heading, Notes, Panel, Segments, Select, Stats, Switch, TextField, Work, faultAt } from "../shared/controls.js";
import { useWork } from "../shared/hooks.js";
import { decimal, fixed, percent, signed, signedPercent } from "../shared/numbers.js";
import { Legend, Plot, pathOf, roundTicks } from "../shared/plot.js";
import { ruinOf, speedOf } from "../shared/risk.js";
import { TablePanel, TakeAway } from "../shared/take.js";
import { html } from "../shared/view.js";
import { LENGTHS, LONG_RUN } from "./simulate.js";

const SYSTEMS = [["hi-lo", "Hi-Lo"], ["ko", "KO"], ["hi-opt-i", "Hi-Opt I"], ["hi-opt-ii", "Hi-Opt II"], ["omega-ii", "Omega II"], ["zen", "Zen"], ["halves", "Halves"]];
/** Rarer true counts have too few rounds to show. They are in the table that is taken away. */
const LEAST_FREQUENCY = 0.002;
/** The options that each field sets. */
const OPTIONS = {
  count: ["count"], bets: ["bets", "spread"], cut: ["cut_card"], sit: ["sit_out_below"], bankroll: ["bankroll"], limits: ["table_limits"], seed: ["seed"],
};

function requestOf(game, { count, bets, cut, indices, sit, bankroll, limits, rounds, seed }) {
  const typed = { [/^\s*[\d.]+\s*(?:[-–]|to)/.test(bets) ? "spread" : "bets"]: bets, cut_card: cut, sit_out_below: sit, bankroll, table_limits: limits, seed };
  const given = Object.entries(typed).filter(([, text]) => text.trim());
  return { path: "simulate", body: { game, rounds, count, index_plays: indices, ...Object.fromEntries(given) } };
}

const rampOf = (bets) => Object.entries(bets).sort(([first], [second]) => first - second);
const figuresOf = ({ risk, win_standard_error: error }) => [
  ["Win per 100 rounds", signed(risk.win_per_100, 2), `standard error ${fixed(error, 2)}`],
  ["Deviation per 100", fixed(risk.standard_deviation_per_100, 1)],
];

function Edges({ rows }) {
  const ends = rows.flatMap(({ edge, standard_error: error }) => [edge - 2 * error, edge + 2 * error]);
  const x = { title: "True count", from: rows[0].true_count - 0.5, to: rows.at(-1).true_count + 0.5, ticks: rows.map(({ true_count: at }) => ({ at, label: signed(at, 0) })) };
  const y = { title: "Player’s edge", from: Math.min(...ends, 0) - 0.002, to: Math.max(...ends, 0) + 0.002 };
  return html`<${Panel} title="The edge by true count" note="The mean result of a bet of 1." aside=${html`<${TakeAway} title="The edge by true count" />`}>
    <${Plot} label="The player's edge at each true count" height=${300} x=${x} y=${{ ...y, ticks: roundTicks(y.from, y.to, (at) => percent(at, 1)) }}>
      ${(across, up) => html`
        <path class="line cursor" d=${pathOf([x.from, x.to].map((end) => [across(end), up(0)]))} />
        ${rows.map(({ true_count: count, edge, standard_error: error }) => html`
          <path class="whisker" d="M${across(count)} ${up(edge - 2 * error)}V${up(edge + 2 * error)}" />
          <circle class="dot p0" cx=${across(count)} cy=${up(edge)} r="4" />`)}`}
    <//>
    <${Legend} items=${[["dot p0", "Estimate, ± 2 standard errors"]]} />
  <//>`;
}

function Suggestion({ betting, onUse }) {
  const ramp = rampOf(betting.bets);
  const from = (count, at) => (at ? `from ${signed(Number(count), 0)}` : ramp.length > 1 ? `below ${signed(Number(ramp[1][0]), 0)}` : "always");
  const table = { header: ["From true count", "Bet"], rows: ramp };
  return html`<${Panel} title="The best bets for your bankroll" note="Within the table’s limits, these make it grow fastest."
    aside=${html`<${TakeAway} title="The best bets for your bankroll" table=${table} />`}>
    <div class="ramp">
      <dl>${ramp.map(([count, bet], at) => html`<div><dt>${from(count, at)}</dt><dd>${decimal(bet)}</dd></div>`)}</dl>
      <button type="button" onClick=${() => onUse(ramp.map(([count, bet]) => `${count}:${bet}`).join(", "))}>Use these bets</button>
    </div>
    <${Stats} items=${[...figuresOf(betting), ...ruinOf(betting.risk)]} />
  <//>`;
}

function Findings({ answer: { report: { betting, suggested_betting: suggested, true_counts: counts }, warnings }, set }) {
  const common = counts.filter(({ frequency }) => frequency >= LEAST_FREQUENCY);
  const edge = betting.edge == null ? [] : [["Edge", signedPercent(betting.edge), `on an average bet of ${fixed(betting.average_bet, 2)}`]];
  return html`
    <${Stats} items=${[...figuresOf(betting), ...edge]} />
    ${[...speedOf(betting.risk), ...ruinOf(betting.risk)].length > 0 && html`<${Stats} items=${[...speedOf(betting.risk), ...ruinOf(betting.risk)]} />`}
    <${Notes} notes=${warnings} />
    ${common.length > 0 && html`<${Edges} rows=${common} />`}
    ${suggested && html`<${Suggestion} betting=${suggested} onUse=${(bets) => set({ bets })} />`}
    <${TablePanel} title="True counts" note="The true count is rounded down. The rarest counts are only in the table that you take away."
      columns=${[["True count", (count) => signed(count, 0)], ["Share of rounds", percent], ["Edge", signedPercent], ["Standard error", percent], ["Bet", decimal]]}
      rows=${counts.map((row) => [row.true_count, row.frequency, row.edge, row.standard_error, row.bet])} shows=${([, share]) => share >= LEAST_FREQUENCY} />`;
}

export function Count({ game, state, set, share }) {
  const request = requestOf(game, state);
  const work = useWork((control) => run(request, control, state.rounds >= LONG_RUN), [JSON.stringify(request)], 500);
  const faultOf = (key) => faultAt(work.error, ...OPTIONS[key].map((option) => `/${option}`));
  const bound = (key) => ({ value: state[key], error: faultOf(key), onChange: (value) => set({ [key]: value }) });
  return html`<div class="page">
    <${Heading} title="Counting cards" aside=${share(request)}>Whole shoes are dealt to a counter who bets by the true count. Amounts are in the unit of the bets.<//>
    <div class="counting">
      <${Panel} title="The counter">
        <div class="fields pairs">
          <${Select} label="System" options=${SYSTEMS} ...${bound("count")} />
          <${TextField} label="Cut card" placeholder="75%" ...${bound("cut")} />
        </div>
        <${TextField} label="Bets" hint="A spread such as 1-12, or bets by true count such as 0:1, 2:4, 4:8." ...${bound("bets")} />
        <${Switch} label="Index plays and insurance" value=${state.indices} onChange=${(indices) => set({ indices })} />
        <div class="fields pairs">
          <${TextField} label="Bankroll" ...${bound("bankroll")} />
          <${TextField} label="Table limits" ...${bound("limits")} />
          <${TextField} label="Sit out below" placeholder="never" ...${bound("sit")} />
          <${TextField} label="Seed" ...${bound("seed")} />
        </div>
        <${Segments} label="Rounds" value=${state.rounds} options=${LENGTHS} onChange=${(rounds) => set({ rounds })} />
      <//>
      <${Work} work=${work} doing="Dealing shoes" placed=${Object.keys(OPTIONS).some(faultOf)}>${(answer) => html`<${Findings} answer=${answer} set=${set} />`}<//>
    </div>
  </div>`;
}
