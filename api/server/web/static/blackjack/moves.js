// The moves, as buttons and as keys, and what each is worth.
import { Icon } from "../shared/icons.js";
import { fixed, signed } from "../shared/numbers.js";
import { classes, html, sentence, useLayoutEffect } from "../shared/view.js";

/** Each move's key, which for the five plays is its letter in a chart too. */
export const LETTERS = { hit: "H", stand: "S", double: "D", split: "P", surrender: "R", insure: "I", decline: "N" };
const PLAYS = ["hit", "stand", "double", "split", "surrender"];
const INSURANCE = ["insure", "decline"];
/** The controls that have their own use for a key. Enter on the chosen chip deals. */
const OWN_KEYS = { Enter: "a, button:not(.chip[aria-pressed=true])", " ": "button, input:not([type=radio]:checked)" };

export const nameOf = (move) => (move === "decline" ? "No insurance" : sentence(move));

/** `keys` maps a key's name in capitals to what it does. Space counts as Enter. */
export function useKeys(keys) {
  useLayoutEffect(() => {
    const press = (event) => {
      const key = event.key === " " ? "ENTER" : event.key?.toUpperCase();
      if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || !keys[key]) return;
      if (document.querySelector("dialog[open]") || (event.key in OWN_KEYS && event.target.closest(OWN_KEYS[event.key]))) return;
      event.preventDefault();
      keys[key]();
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });
}

export const keysFor = (moves, onMove) => Object.fromEntries(moves.map((move) => [LETTERS[move], () => onMove(move)]));

/** The buttons keep their places from hand to hand. With `advice`, each shows its value. */
export function Moves({ moves, onMove, advice, surrender }) {
  const plays = PLAYS.filter((move) => move !== "surrender" || surrender);
  const shown = moves.includes("decline") ? INSURANCE : plays;
  return html`<div class="moves" role="group" aria-label="Moves">
    ${shown.map((move) => {
      const [legal, best] = [moves.includes(move), advice?.best.includes(move)];
      return html`<button type="button" key=${move} class=${classes(best && "best")} disabled=${!legal}
        aria-keyshortcuts=${LETTERS[move]} onClick=${() => onMove(move)}>
        <span>${nameOf(move)}</span>
        ${advice && legal
          ? html`<small>${best && html`<${Icon} name="check" /><span class="unseen">best, </span>`}${signed(advice.values[move])}</small>`
          : html`<kbd aria-hidden="true">${LETTERS[move]}</kbd>`}
      </button>`;
    })}
  </div>`;
}

export const Onward = ({ onClick, disabled, children }) => html`<button type="button" class="onward" onClick=${onClick}
  disabled=${disabled} aria-keyshortcuts="Enter"><span>${children}</span><kbd aria-hidden="true">Enter</kbd></button>`;

const costOf = (cost) => `${fixed(100 * cost, cost < 0.001 ? 3 : 1)}% of the bet`;

export function Verdict({ grade }) {
  const best = grade.best.map(nameOf).join(" or ");
  return html`<p class=${classes("verdict", grade.cost ? "wrong" : "right")}>
    <${Icon} name=${grade.cost ? "cross" : "check"} />
    <span>${grade.cost
      ? html`<b>${best} was best.</b> ${nameOf(grade.move)} costs ${costOf(grade.cost)}.`
      : html`<b>Right.</b> ${nameOf(grade.move)} is the best move.`}</span>
  </p>`;
}

export const ranked = (values) => Object.entries(values).sort(([, first], [, second]) => second - first);

export const Worths = ({ grade }) => html`<dl class="worths" aria-label="Values, in bets">
  ${ranked(grade.values).map(([move, value]) => html`<div class=${classes(grade.best.includes(move) && "best")}>
    <dt>${nameOf(move)}</dt><dd>${signed(value)}</dd>
  </div>`)}
</dl>`;
