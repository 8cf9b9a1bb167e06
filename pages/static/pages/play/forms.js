// Every form sends once, keeps what was typed, and shows each error beside its field.
/** @import {Attributes, Child} from "../lib/dom.js" */
import { Refusal } from "../lib/api.js";
import { actions, el, setAttribute } from "../lib/dom.js";
import { _ } from "../lib/words.js";
import { describe, explain, isAbort } from "./messages.js";

/** @typedef {Record<string, string>} Values What a form holds, by the names of its fields. */

let lastId = 0;

/**
 * A fault that the app finds itself, shown as the service's are.
 * @param {string | null} attr
 * @param {string} detail
 */
export const validationError = (attr, detail) => new Refusal([{ code: "mistake", attr, detail }]);

/**
 * @param {string} label
 * @param {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} control Its name is the API's.
 * @param {Child} [hint]
 */
export function labelled(label, control, hint) {
  control.id = `field-${++lastId}`;
  const note = hint && el("small", { id: `${control.id}-hint` }, hint);
  if (note) control.setAttribute("aria-describedby", note.id);
  const caption = el("label", { for: control.id }, label);
  return control.type === "checkbox"
    ? el("div", { class: "field tick" }, control, caption, note)
    : el("div", { class: "field" }, caption, control, note);
}

/**
 * @param {string} label
 * @param {Attributes} attributes
 * @param {Child} [hint]
 */
export const input = (label, attributes, hint) => labelled(label, el("input", attributes), hint);

/**
 * @param {string} name
 * @param {[string | number | boolean, string][]} choices
 * @param {unknown} [chosen]
 */
export const select = (name, choices, chosen) =>
  el(
    "select",
    { name },
    choices.map(([value, words]) =>
      el("option", { value: `${value}`, selected: `${value}` === `${chosen}` }, words),
    ),
  );

/**
 * @param {Values} values
 * @param {string} name
 * @param {number} least
 * @param {number} most
 */
export function wholeNumber(values, name, least, most) {
  const text = values[name].trim();
  if (/^\d+$/.test(text) && +text >= least && +text <= most) return +text;
  throw validationError(
    name,
    _("Type a whole number from %(least)s to %(most)s.", { least, most }),
  );
}

/** @param {HTMLFormElement} node */
export const readForm = (node) =>
  Object.fromEntries([...new FormData(node)].map(([name, value]) => [name, `${value}`]));

/** @param {HTMLFormElement} node */
function clearErrors(node) {
  for (const old of node.querySelectorAll(".errorlist")) old.remove();
  for (const control of node.querySelectorAll("[aria-invalid]")) {
    control.removeAttribute("aria-invalid");
    control.removeAttribute("aria-errormessage");
  }
}

/**
 * @param {HTMLFormElement} node
 * @param {unknown} error
 */
export function showErrors(node, error) {
  const faults = error instanceof Refusal ? error.faults : [null];
  for (const fault of faults) {
    const words = fault ? explain(fault) : describe(error);
    const note = el("p", { class: "errorlist", role: "alert", id: `error-${++lastId}` }, words);
    // "seats.1.player" belongs to the field "seats.1".
    const control = [...node.querySelectorAll(".field [name]")].find((one) =>
      `${fault?.attr}.`.startsWith(`${one.getAttribute("name")}.`),
    );
    control?.closest("details")?.setAttribute("open", "");
    if (control instanceof HTMLElement && control.offsetParent) {
      setAttribute(control, "aria-invalid", true);
      setAttribute(control, "aria-errormessage", note.id);
      (control.closest(".figures") ?? control.closest(".field"))?.append(note);
    } else node.querySelector(".actions:last-of-type")?.before(note);
  }
  /** @type {HTMLElement | null} */ (node.querySelector("[aria-invalid]"))?.focus();
  node.querySelector(".errorlist")?.scrollIntoView({ block: "nearest" });
}

/**
 * @param {Child[]} fields
 * @param {string} label Of its button.
 * @param {(values: Values, node: HTMLFormElement) => unknown} send Words that it
 *   returns are shown as the outcome.
 * @param {...Child} others Buttons beside its own.
 */
export function form(fields, label, send, ...others) {
  const submit = el("button", { class: "primary" }, label);
  const outcome = el("p", { class: "outcome", role: "status" });
  const node = el("form", { novalidate: true }, ...fields, actions(submit, ...others), outcome);
  node.addEventListener("input", () => outcome.replaceChildren());
  node.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (submit.hasAttribute("aria-busy")) return;
    setAttribute(submit, "aria-busy", true);
    clearErrors(node);
    outcome.replaceChildren();
    try {
      const words = await send(readForm(node), node);
      if (typeof words === "string") outcome.textContent = words;
    } catch (error) {
      if (!isAbort(error)) showErrors(node, error);
    }
    setAttribute(submit, "aria-busy", false);
  });
  return node;
}
