// Numbers for reading. An exact one arrives as text, such as "9/11", and may have thousands of digits.
import { html } from "./view.js";

export const minus = (text) => String(text).replace(/^-/, "−");

/** A factor and a power of ten, which holds even where a double does not. */
function scaled(value) {
  if (typeof value === "number") return [value, 0];
  const [top, bottom = "1"] = value.split("/");
  const dropped = (digits) => (/^-?\d+$/.test(digits) ? Math.max(digits.length - 20, 0) : 0);
  const leading = (digits) => Number(digits.slice(0, digits.length - dropped(digits)));
  return [leading(top) / leading(bottom), dropped(top) - dropped(bottom)];
}

export function float(value) {
  const [factor, power] = scaled(value);
  return factor * 10 ** power;
}

/** Rounds no further than leaves a number that looks rounded: 5.9996 is not 6, nor 0.49999 a half, nor 12345.6 a whole number. */
function rounded(number, digits, noise) {
  for (let count = digits; count <= 15; count++) {
    const near = Number(number.toPrecision(count));
    const looksExact = Number.isSafeInteger(near) || near === Number(near.toPrecision(Math.min(digits - 1, 2) || 1));
    if (!looksExact || Math.abs(near - number) <= noise * Math.abs(number)) return near;
  }
  return number;
}

export function decimal(value, digits = 4) {
  const [factor, power] = scaled(value);
  if (Math.abs(power) < 200) return minus(rounded(float(value), digits, typeof value === "number" ? 1e-9 : 1e-15));
  const [head, exponent] = factor.toExponential(digits - 1).split("e");
  return `${minus(Number(head))}e${Number(exponent) + power}`;
}

export const fixed = (value, places) => minus(float(value).toFixed(places).replace(/^-(?=[0.]*$)/, ""));
export const signed = (value, places = 3) => (float(value) > 0 ? "+" : "") + fixed(value, places);

/** Up to four places more, so that a small share does not read as none, nor a large one as all. */
function placesFor(share, places) {
  const isRound = (count) => [0, 100].includes(Math.abs(Number((100 * share).toFixed(count))));
  return [0, 1, 2, 3, 4].map((more) => places + more).find((count) => !isRound(count)) ?? places;
}

export const percent = (value, places = 2) => `${fixed(100 * float(value), placesFor(float(value), places))}%`;
export const signedPercent = (value, places = 2) => `${signed(100 * float(value), placesFor(float(value), places))}%`;

/** The fraction if it is short enough, and else the decimal. */
export const brief = (value, most = 9) =>
  typeof value === "string" && (value.length <= most || /^-?\d{1,15}$/.test(value)) ? minus(value) : `≈${decimal(value)}`;

/** "610*t**2 - 3" as "610t² − 3". */
export const typeset = (formula) => formula
  .replace(/\*\*(\d+)/g, (_, power) => [...power].map((digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[digit]).join(""))
  .replaceAll("*", "").replaceAll("-", "−");

/** A fraction with its decimal beside it. A long fraction is folded away. */
export function Exact({ value, digits = 4, most = 13 }) {
  const near = decimal(value, digits);
  if (typeof value === "number") return html`<span class="number">${near}</span>`;
  if (value.length > most) {
    return html`<details class="number long"><summary title="Show the exact value">≈${near}</summary><code>${value}</code></details>`;
  }
  return html`<span class="number">${minus(value)}${value.includes("/") && html` <small>${near}</small>`}</span>`;
}
