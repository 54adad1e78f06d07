// A table as it is typed: a spec of the kind "normal" whose payoffs are text. A zero-sum one has `matrix`, and any other `payoffs`.
import { range } from "../../shared/view.js";

export const MOST_ACTIONS = 20;

export const layersOf = (table) => table.payoffs ?? [table.matrix];
export const withLayers = ({ players, actions }, layers) => ({ players, actions, ...(layers.length > 1 ? { payoffs: layers } : { matrix: layers[0] }) });
const negated = (text) => (/^[-−]/.test(text) ? text.slice(1) : /^0?$/.test(text) ? text : `-${text.replace(/^\+/, "")}`);
const filled = ([rows, columns], cell) => rows.map((_, row) => columns.map((_, column) => cell(row, column)));

/** As cells with a pair in each, which cannot be mistaken for the other layout. */
export function tableSpec({ players, actions, matrix, payoffs }) {
  const cells = matrix ? { matrix } : { pairs: filled(actions, (row, column) => payoffs.map((layer) => layer[row][column])) };
  return { kind: "normal", players, actions, ...cells };
}

/** The steps to a payoff in that spec. */
export const placeOf = (table, player, row, column) => (table.matrix ? ["matrix", row, column] : ["pairs", row, column, player]);

/** A table from a link or from storage, with every part in its place. Throws if there is none to be had. */
export function checkedTable(table) {
  const pair = (items, each) => range(2).map((at) => each(items[at]));
  const actions = pair(table.actions, (names) => names.map(String));
  const layer = (cells) => filled(actions, (row, column) => String(cells[row][column] ?? ""));
  return withLayers({ players: pair(table.players, String), actions }, table.payoffs ? pair(table.payoffs, layer) : [layer(table.matrix)]);
}

/** The table that an outline holds, if it has two players and fits the grid. */
export function tableOf({ players, choices, cells, decimals }) {
  if (!cells || players.length !== 2) return null;
  const actions = choices.map(([choice]) => choice.actions);
  if (actions.some((own) => own.length > MOST_ACTIONS)) return null;
  const typed = (payoff) => decimals[payoff] ?? payoff;
  const layer = (player) => filled(actions, (row, column) => typed(cells[row * actions[1].length + column].payoffs[player]));
  const zeroSum = cells.every(({ payoffs: [first, second] }) => negated(first) === second);
  return withLayers({ players, actions }, range(zeroSum ? 1 : 2).map(layer));
}

/**
 * The table with other numbers of actions, or of layers. What it loses goes into `spare`, a larger table behind it,
 * and comes back from there. The column player's payoff comes back only where the row player's is unchanged.
 */
export function reshaped({ table, spare = table }, { counts = table.actions.map((own) => own.length), zeroSum = Boolean(table.matrix) }) {
  const actions = counts.map((count, own) => range(Math.max(count, table.actions[own].length, spare.actions[own].length))
    .map((at) => table.actions[own][at] ?? spare.actions[own][at] ?? String(at + 1)));
  const read = (from, player, row, column) => layersOf(from)[player]?.[row]?.[column];
  const first = (row, column) => read(table, 0, row, column) ?? read(spare, 0, row, column) ?? "0";
  const second = (row, column) => read(table, 1, row, column)
    ?? (read(spare, 0, row, column) === first(row, column) ? read(spare, 1, row, column) : null)
    ?? negated(first(row, column));
  const made = (names, layers) => withLayers({ players: table.players, actions: names }, layers.map((cell) => filled(names, cell)));
  return {
    table: made(actions.map((own, at) => own.slice(0, counts[at])), zeroSum ? [first] : [first, second]),
    spare: made(actions, [first, second]),
  };
}

export function withoutAction(table, player, at) {
  const layer = (rows) => (player ? rows.map((row) => row.toSpliced(at, 1)) : rows.toSpliced(at, 1));
  return withLayers({ ...table, actions: table.actions.with(player, table.actions[player].toSpliced(at, 1)) }, layersOf(table).map(layer));
}

/** Pasted text as rows of cells. */
export const cellsIn = (text) => text.replace(/[\r\n]+$/, "").split(/\r\n|\r|\n/).map((line) => line.split("\t").map((cell) => cell.trim()));

const NUMBER = String.raw`[-−+]?[$€£]?[\d.][\d./]*(?:e[-+]?\d+)?%?`;
const PAIR = new RegExp(String.raw`^\(?\s*(${NUMBER})\s*(?:;|,(?!\d{3}\b))\s*(${NUMBER})\s*\)?$`, "i");
const LONE = new RegExp(String.raw`^${NUMBER}(?:,[\d.]+)*$`, "i");

/** Whether pasted cells hold payoffs and nothing else, so that they can go into the grid as they are. */
export const arePayoffs = (block) => block.every((row) => row.length === block[0].length && row.every((cell) => LONE.test(cell) || PAIR.test(cell)));

/** With a block of cells laid over it from one cell on, growing as it must. A pair fills both players' payoffs. Null if it would grow too large. */
export function pasted(game, block, player, top, left) {
  const counts = [top + block.length, left + block[0].length].map((count, own) => Math.max(count, game.table.actions[own].length));
  if (Math.max(...counts) > MOST_ACTIONS) return null;
  const { table, spare } = reshaped(game, { counts });
  // Beside plain numbers, 1,5 has a decimal comma. It is left whole, and the service asks for a point.
  const arePairs = block.flat().every((text) => PAIR.test(text));
  const cell = (own, row, column) => {
    const text = block[row - top]?.[column - left];
    const pair = table.payoffs && (arePairs || !LONE.test(text)) && text?.match(PAIR);
    return pair ? pair[own + 1] : own === player ? text : undefined;
  };
  const layers = layersOf(table).map((layer, own) => filled(table.actions, (row, column) => cell(own, row, column) ?? layer[row][column]));
  return { table: withLayers(table, layers), spare };
}
