// The equilibrium as a formula in one number of the game.
import { call } from "../../shared/api.js";
import { Badge, Notes, Panel, Retry, Segments, Select, Switch, TextField } from "../../shared/controls.js";
import { useWork } from "../../shared/hooks.js";
import { Icon } from "../../shared/icons.js";
import { brief, minus, typeset } from "../../shared/numbers.js";
import { pngOf } from "../../shared/picture.js";
import { TakeAway, download } from "../../shared/take.js";
import { classes, counted, html, useRef, useState } from "../../shared/view.js";
import { Capped } from "../equilibrium.js";
import { requestOf } from "../game/game.js";
import { layersOf, placeOf } from "../game/table.js";
import { historiesOf, isChance, nodesOf } from "../game/tree.js";
import { Asking } from "./sheet.js";

/** The numbers of a game that can vary, as [key, words]. Null if only the user knows the keys. */
function numbersOf({ mode, table, tree }, { players, parameters }) {
  if (mode === "table") {
    return layersOf(table).flatMap((layer, own) => layer.flatMap((cells, row) => cells.map((_, column) => (
      [placeOf(table, own, row, column).join("."), `${players[own]}’s payoff at ${table.actions[0][row]}, ${table.actions[1][column]}`]
    ))));
  }
  if (mode !== "tree") return parameters?.filter((own) => typeof own.default === "string").map(({ name }) => [name, name]) ?? null;
  const [nodes, histories] = [nodesOf(tree.root), historiesOf(tree.root)];
  return nodes.flatMap((node, at) => (isChance(node)
    ? node.children.map((child, nth) => [`nodes.${at}.chance.${nth}`, `Chance of ${histories[nodes.indexOf(child)]}`])
    : node.payoffs?.map((_, own) => [`nodes.${at}.payoffs.${own}`, `${players[own]}’s payoff at ${histories[at]}`]) ?? []));
}

const Formula = ({ text }) => html`<span class="formula">${typeset(text)}</span>`;

/** [information set or null, action, formula], for each action that is played. */
function playOf(strategy = {}) {
  return Object.entries(strategy)
    .flatMap(([name, part]) => (typeof part === "string" ? [[null, name, part]] : Object.entries(part).map((entry) => [name, ...entry])))
    .filter(([, , formula]) => formula !== "0");
}

function Formulas({ formulas: { payoffs, profile }, players, isShown }) {
  return html`<div class="strategies">
    ${players.map((name, player) => html`<div class="p${player % 4}">
      <header><h3 class="who">${name}</h3><span class="earns"><span class="hint">payoff </span><${Formula} text=${payoffs[name] ?? ""} /></span></header>
      <${Capped} items=${playOf(profile?.[name]).filter(([at]) => isShown(name, at))}>${(shown) => html`<table class="sheet plan"><tbody>
        ${shown.map(([at, action, formula]) => html`<tr>
          <th scope="row">${at === null ? action : `${at}: ${action}`}</th><td>${formula === "1" ? "always" : html`<${Formula} text=${formula} />`}</td>
        </tr>`)}
      </tbody></table>`}<//>
    </div>`)}
  </div>`;
}

function Found({ answer: { regimes, breakpoints, break_even: breakEven, exact, complete, warnings }, words, players }) {
  const listed = (regime) => regime.equilibria ?? [regime];
  const span = ({ from, to }) => `${brief(from, 13)} < t < ${brief(to, 13)}`;
  const point = ({ t, root_of: root }) => (root ? `${brief(t)}, a root of ${typeset(root)}` : minus(t));
  const table = () => ({
    header: ["From", "To", "Equilibrium", "Player", "At", "Action", "Formula"],
    note: `t = ${words}`,
    rows: regimes.flatMap((regime) => listed(regime).flatMap(({ payoffs, profile }, nth) => players.flatMap((name) => (
      [[null, "payoff", payoffs[name]], ...playOf(profile?.[name])].map((row) => [regime.from, regime.to, nth + 1, name, ...row])
    )))),
  });
  // In a large tree, each regime after the first shows only the information sets whose play changes.
  const changes = (at) => (name, infoset) => {
    const [before, now] = [regimes[at - 1], regimes[at]].map((regime) => regime?.profile?.[name]);
    return !before || infoset === null || Object.keys(now).length <= 6 || JSON.stringify(before[infoset]) !== JSON.stringify(now[infoset]);
  };
  const breakpoint = ({ jumps, ...value }) => html`<p class="breakpoint">
    At t = ${point(value)}, ${jumps.length > 0 ? `the play of ${jumps.join(" and ")} jumps` : "the formulas change, and play does not jump"}.
  </p>`;
  const fair = Object.entries(breakEven).filter(([, points]) => points.length > 0).map(([name, points]) => `${name}’s payoff changes sign at t = ${points.map(point).join("; ")}.`);
  return html`<${Panel} title=${html`<span role="status">${counted(regimes.length, "regime")}</span>`} note="t = ${words}"
    aside=${html`<${TakeAway} title="Regimes" table=${table} />`}>
    <div class="badges">
      <${Badge} good=${exact}>${exact ? "Proven on each interval" : "Approximate"}<//>
      <${Badge} good=${complete}>${complete ? "The whole range" : "Part of the range"}<//>
    </div>
    <${Capped} items=${regimes}>${(shown) => shown.map((regime, at) => html`
      ${at > 0 && breakpoint(breakpoints[at - 1])}
      <section class="regime" aria-label=${span(regime)}>
        <h3>${span(regime)}</h3>
        ${listed(regime).map((formulas) => html`<${Formulas} formulas=${formulas} players=${players} isShown=${changes(at)} />`)}
      </section>`)}<//>
    <${Notes} notes=${[...fair, ...warnings]} />
  <//>`;
}

/** The service draws this, since drawing a formula means working it out. One without matplotlib answers 501. */
function Plotted({ request, regimes }) {
  const plays = regimes.flatMap((regime) => regime.equilibria ?? [regime]).map(({ profile = {} }) => Object.values(profile).flatMap(playOf));
  const varies = new Set(plays.map(String)).size > 1 || plays[0].some(([, , formula]) => formula.includes("t"));
  const [wanted, setWanted] = useState("probabilities");
  const panel = varies ? wanted : "payoffs";
  const work = useWork(({ signal }) => call({ ...request, query: { ...request.query, format: "svg", panel }, text: true }, signal), [request, panel]);
  const image = useRef();
  if (work.error?.status === 501) return null;
  const url = work.value && `data:image/svg+xml,${encodeURIComponent(work.value)}`;
  const png = () => pngOf({ url, width: image.current.naturalWidth, height: image.current.naturalHeight });
  const save = (ending, content) => html`<button type="button" class="plain take" aria-label="Save ${ending.toUpperCase()}" disabled=${work.stale}
    onClick=${async () => download("Regimes", ending, await content())}><${Icon} name="download" />${ending.toUpperCase()}</button>`;
  return html`<${Panel} title="Along the range" aside=${html`<div class="takes">${save("svg", () => work.value)}${save("png", png)}</div>`}>
    ${varies && html`<${Segments} label="What to draw" quiet value=${panel} options=${[["probabilities", "Probabilities"], ["payoffs", "Payoffs"]]} onChange=${setWanted} />`}
    ${url && html`<img ref=${image} class=${classes("plotted", work.stale && "stale")} src=${url} alt="The ${panel} of the regimes above" />`}
    ${!url && work.busy && html`<p class="hint">Drawing…</p>`}
    <${Retry} work=${work} />
  <//>`;
}

export function Regimes({ game, outline, entry, onEntry, onRequest }) {
  const numbers = numbersOf(game, outline);
  if (numbers?.length === 0) return html`<${Notes} notes=${["These rules have no parameter to vary. Give the function one, as in game(cost=1)."]} />`;
  const { from = "", to = "" } = entry;
  const all = Boolean(entry.all && outline.cells);
  const parameter = numbers ? (numbers.find(([key]) => key === entry.parameter) ?? numbers[0])[0] : entry.parameter ?? "";
  const bound = (key, value) => ({ value, onChange: (typed) => onEntry({ parameter, [key]: typed }) });
  const fields = html`<div class="range">
      ${numbers
        ? html`<${Select} label="Number to vary" options=${numbers} ...${bound("parameter", parameter)} />`
        : html`<${TextField} label="Key to vary" placeholder="Such as commission" ...${bound("parameter", parameter)} />`}
      <${TextField} label="From" ...${bound("from", from)} />
      <${TextField} label="To" ...${bound("to", to)} />
    </div>
    ${outline.cells && html`<${Switch} label="Every equilibrium of each regime" ...${bound("all", all)} />`}`;
  return html`<${Asking} title="Vary a number" note="A Nash equilibrium as exact formulas in one number, and the values at which they change."
    verb="Find the regimes" doing="Finding regimes" fields=${fields} about=${[outline]} onRequest=${onRequest}
    request=${parameter && from && to ? requestOf(game, "regimes", { numbers: "fraction", parameter, from, to, ...(all && { all }) }) : null}>
    ${(answer, request) => html`<${Found} answer=${answer} players=${outline.players} words=${new Map(numbers).get(answer.parameter) ?? answer.parameter} />
      ${answer.complete && html`<${Plotted} request=${request} regimes=${answer.regimes} />`}`}
  <//>`;
}
