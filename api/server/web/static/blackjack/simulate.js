// The simulator as a check: longer and longer runs, beside the exact value.
import { run } from "../shared/api.js";
import { Heading, Panel, Segments, Sheet, Stats, TextField, Work, faultAt } from "../shared/controls.js";
import { useWork } from "../shared/hooks.js";
import { fixed, percent, signed, signedPercent } from "../shared/numbers.js";
import { Legend, Plot, pathOf, roundTicks } from "../shared/plot.js";
import { TakeAway } from "../shared/take.js";
import { classes, html, range } from "../shared/view.js";

export const LENGTHS = [[1e6, "1M"], [1e7, "10M"], [1e8, "100M"], [1e9, "1B"]];
const [FIRST_POWER, LAST_POWER] = [4, 9];
export const LONG_RUN = 1e8;
const BAR = 2;

const compact = new Intl.NumberFormat("en", { notation: "compact" }).format;
const POWERS = range(LAST_POWER - FIRST_POWER + 1).map((at) => 10 ** (FIRST_POWER + at));
const runsUpTo = (most) => POWERS.flatMap((power) => [power, 2 * power, 5 * power]).filter((rounds, at) => at < 2 || rounds <= most);

function Funnel({ runs, most }) {
  const exact = runs[0].expected;
  const ends = runs.flatMap(({ mean, error }) => [mean - BAR * error, mean + BAR * error]);
  const margin = Math.max(BAR * runs[0].error, 1e-3) / 4;
  const ticks = POWERS.filter((power) => power <= most).map((power) => ({ at: Math.log10(power), label: compact(power) }));
  const x = { title: "Rounds played", from: FIRST_POWER - 0.1, to: Math.log10(most) + 0.1, ticks };
  const y = { title: "Return per bet", from: Math.min(...ends, exact) - margin, to: Math.max(...ends, exact) + margin };
  const label = "The simulator's estimate and its error bar for each length of run, closing in on the exact value";
  return html`<${Plot} label=${label} height=${380} x=${x} y=${{ ...y, ticks: roundTicks(y.from, y.to, (at) => percent(at, 1)) }}>
    ${(across, up) => {
      const edge = (side) => runs.map(({ rounds, mean, error }) => [across(Math.log10(rounds)), up(mean + side * BAR * error)]);
      const [tops, means, bottoms] = [1, 0, -1].map(edge);
      return html`
        <path class="band" d=${pathOf([...tops, ...bottoms.toReversed()])} />
        <path class="line p1" d=${pathOf([x.from, x.to].map((end) => [across(end), up(exact)]))} />
        ${means.map(([cx, cy], at) => html`
          <path class="whisker" d="M${cx - 4} ${tops[at][1]}h8m-4 0V${bottoms[at][1]}m-4 0h8" />
          <circle class="dot p0" cx=${cx} cy=${cy} r="4" />`)}`;
    }}
  <//>`;
}

function Findings({ runs, most }) {
  const last = runs.at(-1);
  const header = ["Rounds", "Mean", "Standard error", "Distance"];
  const table = { header, rows: runs.map(({ rounds, mean, error, distance }) => [rounds, mean, error, distance]) };
  return html`
    <${Stats} items=${[
      ["Exact, by enumeration", signedPercent(last.expected, 4)],
      [`Simulated, ${compact(last.rounds)} rounds`, signedPercent(last.mean, 4), `standard error ${percent(last.error, 4)}`],
      ["Apart by", fixed(Math.abs(last.distance), 2), "standard errors"],
    ]} />
    <${Panel} title="The estimate closes in" note="Each bar has about 19 chances in 20 of reaching the line."
      aside=${html`<div class="takes"><${TakeAway} title="The estimate closes in" /><${TakeAway} title="Runs" table=${table} /></div>`}>
      <${Funnel} runs=${runs} most=${most} />
      <${Legend} items=${[["dot p0", "Estimate, ± 2 standard errors"], ["line p1", "Exact value"]]} />
      <details>
        <summary>The runs as a table</summary>
        <${Sheet} label="Runs" header=${header}
          rows=${runs.map(({ rounds, mean, error, distance }) => [compact(rounds), signedPercent(mean, 4), percent(error, 4), signed(distance, 2)])} />
      </details>
    <//>`;
}

export function Simulate({ game, state: { rounds: most, seed }, set, share }) {
  const requestFor = (rounds) => ({ path: "simulate", body: { game, rounds, seed } });
  const asked = `${most} ${seed}`;
  const work = useWork(async ({ signal, report }) => {
    const lengths = runsUpTo(most);
    const total = lengths.reduce((sum, rounds) => sum + rounds);
    let [runs, played] = [[], 0];
    for (const rounds of lengths) {
      const partly = ({ progress }) => report({ progress: (played + progress * rounds) / total });
      const answer = await run(requestFor(rounds), { signal, report: partly }, rounds > LONG_RUN);
      const [mean, error, expected, distance] = [answer.mean, answer.standard_error, answer.expected, answer.distance].map((by) => by?.Player ?? 0);
      runs = [...runs, { rounds, mean, error, expected, distance }];
      played += rounds;
      report({ value: { runs, most: lengths.at(-1), asked }, progress: played / total });
    }
    return { runs, most: lengths.at(-1), asked };
  }, [most, seed], 300);
  const badSeed = faultAt(work.error, "/seed");
  return html`<div class=${classes("page narrow", work.value?.asked === asked && "growing")}>
    <${Heading} title="The simulator as a check" aside=${share(requestFor(most))}>
      The engine that deals at the table plays the best strategy. Its mean should agree with the exact value.
    <//>
    <div class="toolbar">
      <${Segments} label="Rounds" value=${most} options=${LENGTHS} onChange=${(rounds) => set({ rounds })} />
      <${TextField} label="Seed" value=${seed} error=${badSeed} onChange=${(text) => set({ seed: text })} />
      <button type="button" onClick=${() => set({ seed: String(Math.floor(Math.random() * 1e6)) })}>New seed</button>
    </div>
    <${Work} work=${work} doing="Playing rounds" placed=${Boolean(badSeed)}>${(value) => html`<${Findings} ...${value} />`}<//>
  </div>`;
}
