// Chemin de Fer's equilibrium as formulas in the commission.
import { run } from "../shared/api.js";
import { Panel, Work } from "../shared/controls.js";
import { useWork } from "../shared/hooks.js";
import { brief, decimal, float, typeset } from "../shared/numbers.js";
import { TakeAway } from "../shared/take.js";
import { html } from "../shared/view.js";
import { cellName } from "./tableau.js";

const TITLE = "As the commission rises";

const written = (formula) => typeset(formula).replaceAll("t", "c");
const share = (value) => `${decimal(100 * float(value), 5)}%`;

/** For each regime, a player's moves that are mixed or are not the same in all regimes. */
function movesOf(regimes, player, name) {
  const chances = regimes.map(({ profile }) => profile[player]);
  const listed = Object.keys(chances[0]).filter((at) => chances.some((own) => own[at].draw !== chances[0][at].draw || !/^[01]$/.test(own[at].draw)));
  const move = (at, draw) => `${draw === "0" ? "Stands" : "Draws"} on ${name(at)}${/^[01]$/.test(draw) ? "" : ` with probability ${written(draw)}`}`;
  return chances.map((own) => listed.map((at) => move(at, own[at].draw)));
}

function Regimes({ answer: { regimes, breakpoints, break_even: fair } }) {
  const moves = { Punto: movesOf(regimes, "Punto", String), Banco: movesOf(regimes, "Banco", cellName) };
  const end = (at) => breakpoints[at] && (breakpoints[at].root_of ? `where ${written(breakpoints[at].root_of)} = 0` : `at c = ${breakpoints[at].t}`);
  const table = {
    header: ["From", "To", "Punto", "Banco", "Punto’s payoff", "Banco’s payoff"],
    rows: regimes.map(({ from, to, payoffs }, at) => [from, to, moves.Punto[at].join("; "), moves.Banco[at].join("; "), ...Object.values(payoffs).map(written)]),
    note: "The commission is c.",
  };
  const note = [
    "Each regime’s formulas in the commission c are proven on its whole range. Moves that are not listed never change.",
    ...fair.Banco.map(({ t }) => `Banco breaks even at ${share(t)}.`),
  ].join(" ");
  return html`<${Panel} title=${TITLE} note=${note} aside=${html`<${TakeAway} title=${TITLE} table=${table} />`}>
    <div class="regimes">
      ${regimes.map(({ from, to, payoffs }, at) => html`<div>
        <div><h3>${share(from)} to ${share(to)}</h3>${end(at) && html`<p class="hint">It ends ${end(at)}.</p>`}</div>
        ${Object.entries(moves).map(([player, own]) => html`<dl>
          <dt>${player}</dt>${own[at].map((move) => html`<dd>${move}</dd>`)}
          <dd class="hint">Earns ${payoffs[player].includes("t") ? written(payoffs[player]) : brief(payoffs[player], 26)}</dd>
        </dl>`)}
      </div>`)}
    </div>
  <//>`;
}

export function Commission({ decks }) {
  const body = { game: { kind: "chemin-de-fer", decks }, parameter: "commission", from: 0, to: 1, numbers: "fraction" };
  const work = useWork((control) => run({ path: "regimes", body }, control), [decks]);
  return html`<${Work} work=${work} doing="Finding the regimes">${(answer) => html`<${Regimes} answer=${answer} />`}<//>`;
}
