// The parts that every view is made of.
import { Icon } from "./icons.js";
import { classes, html, sentence, useId, useLayoutEffect, useRef } from "./view.js";

/** The error, if it is about the value at one of these JSON pointers or inside it. */
export const faultAt = (error, ...pointers) =>
  pointers.some((pointer) => `${error?.pointer}/`.startsWith(`${pointer}/`)) ? error : null;

export const Fault = ({ error, id, placed = false }) =>
  error && html`<p class="fault" role="alert" id=${id}><${Icon} name="info" /><span>${sentence((!placed && error.cause) || error.message)}</span></p>`;

/** A label, a control and what is wrong with it. The child is a function of the control's attributes. */
export function Field({ label, hint, error, children }) {
  const id = useId();
  const attributes = { id, "aria-invalid": Boolean(error), "aria-describedby": (error || hint) && `${id}-note` };
  return html`<div class="field">
    <label for=${id}>${label}</label>
    ${children(attributes)}
    ${error ? html`<${Fault} error=${error} id="${id}-note" />` : hint && html`<p class="hint" id="${id}-note">${hint}</p>`}
  </div>`;
}

export const VERBATIM = { spellcheck: false, autocomplete: "off", autocapitalize: "off" };

export const TextField = ({ value, onChange, placeholder, ...field }) => html`<${Field} ...${field}>
  ${(attributes) => html`<input type="text" ...${VERBATIM} ...${attributes} value=${value} placeholder=${placeholder}
    onInput=${(event) => onChange(event.target.value)} />`}
<//>`;

/** `options` are [value, label] pairs. A value that a link gave joins them. */
export function Select({ value, options, onChange, ...field }) {
  const same = ([other]) => String(other) === String(value);
  const all = options.some(same) ? options : [...options, [value, String(value)]];
  return html`<${Field} ...${field}>
    ${(attributes) => html`<select ...${attributes} onChange=${(event) => onChange(all[event.target.selectedIndex][0])}>
      ${all.map((option) => html`<option selected=${same(option)}>${option[1]}</option>`)}
    </select>`}
  <//>`;
}

export function Segments({ label, value, options, onChange, quiet = false }) {
  const name = useId();
  return html`<fieldset class="field">
    <legend class=${classes(quiet && "unseen")}>${label}</legend>
    <div class="segments">
      ${options.map(([own, text]) => html`<label>
        <input type="radio" name=${name} checked=${own === value} onChange=${() => onChange(own)} /><span>${text}</span>
      </label>`)}
    </div>
  </fieldset>`;
}

export const Switch = ({ label, value, onChange, error }) => html`<div>
  <label class="switch">
    <input type="checkbox" role="switch" checked=${value} aria-invalid=${Boolean(error)}
      onChange=${(event) => onChange(event.target.checked)} />
    <span>${label}</span>
  </label>
  <${Fault} error=${error} />
</div>`;

export function Panel({ title, note, aside, children, class: more }) {
  const id = useId();
  return html`<section class=${classes("panel", more)} aria-labelledby=${id}>
    <header><div><h2 id=${id}>${title}</h2>${note && html`<p class="hint">${note}</p>`}</div>${aside}</header>
    ${children}
  </section>`;
}

export const Heading = ({ title, children, aside }) =>
  html`<div class="heading"><div><h1>${title}</h1><p>${children}</p></div>${aside}</div>`;

/** `items` are [label, value, note]. */
export const Stats = ({ items }) => html`<dl class="stats">
  ${items.map(([label, value, note]) => html`<div><dt>${label}</dt><dd>${value}${note && html`<small>${note}</small>`}</dd></div>`)}
</dl>`;

export const Badge = ({ good, children }) =>
  html`<span class=${classes("badge", good && "good")}>${good && html`<${Icon} name="check" />`}${children}</span>`;

export const Notes = ({ notes }) =>
  notes.map((note) => html`<p class="note"><${Icon} name="info" /><span>${note}</span></p>`);

/** Wide content scrolls by itself, by keyboard too, and leaves the page at its own width. */
export const Scroller = ({ label, children, class: more }) =>
  html`<div class=${classes("scroller", more)} role="region" aria-label=${label} tabindex="0">${children}</div>`;

/** Rows of cells under `header`. The first of each row heads it, and columns from `figures` on are numbers. */
export const Sheet = ({ label, header, rows, figures = 1 }) => html`<${Scroller} label=${label}>
  <table class="sheet">
    <thead><tr>${header.map((text, at) => html`<th scope="col" class=${classes(at >= figures && "figure")}>${text}</th>`)}</tr></thead>
    <tbody>
      ${rows.map(([head, ...cells]) => html`<tr>
        <th scope="row">${head}</th>${cells.map((cell, at) => html`<td class=${classes(at + 1 >= figures && "figure")}>${cell}</td>`)}
      </tr>`)}
    </tbody>
  </table>
<//>`;

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** For the keys of a table of buttons: an arrow moves the focus to the next cell's. */
export function moveAmongCells(event) {
  const [down, right] = ARROWS[event.key] ?? [];
  if (down === undefined) return;
  event.preventDefault();
  const cell = event.target.closest("td");
  cell.closest("tbody").rows[cell.parentElement.sectionRowIndex + down]?.cells[cell.cellIndex + right]?.querySelector("button")?.focus();
}

/** A small piece of work's error, with the way to try it again. */
export const Retry = ({ work }) => work.error && html`<div class="retry">
  <${Fault} error=${work.error} placed /><button type="button" onClick=${work.retry}>Try again</button>
</div>`;

/** What `useWork` is doing, above its last value. `placed` says that the error is shown beside an input. */
export function Work({ work, doing, placed = false, children }) {
  const { busy, progress, stage, cancelled, error, value, stale } = work;
  const failed = error && !placed;
  return html`<div class="work">
    ${busy && html`<div class=${classes("status", value && "over")} role="status">
      <span>${sentence(stage || doing)}…${progress > 0 && html` <b>${Math.floor(100 * progress)}%</b>`}</span>
      ${progress > 0 ? html`<progress aria-label=${doing} value=${progress} />` : html`<progress aria-label=${doing} />`}
      <button type="button" onClick=${work.cancel}>Cancel</button>
    </div>`}
    ${(cancelled || failed) && html`<div class="status stopped">
      ${failed ? html`<${Fault} error=${error} placed />` : html`<span role="status">Cancelled.</span>`}
      <button type="button" onClick=${work.retry}>Try again</button>
    </div>`}
    ${value && html`<div class=${classes("stack", stale && "stale")} aria-busy=${Boolean(busy)}>${children(value)}</div>`}
  </div>`;
}

export function Dialog({ title, onClose, children, class: more }) {
  const [dialog, id] = [useRef(), useId()];
  useLayoutEffect(() => {
    const opener = document.activeElement;
    dialog.current.showModal();
    dialog.current.querySelector("[autofocus]")?.focus();
    return () => setTimeout(() => opener?.focus());
  }, []);
  return html`<dialog ref=${dialog} class=${more} aria-labelledby=${id} onClose=${onClose}>
    <header>
      <h2 id=${id}>${title}</h2>
      <button type="button" class="plain" aria-label="Close" onClick=${onClose}><${Icon} name="cross" /></button>
    </header>
    ${children}
  </dialog>`;
}
