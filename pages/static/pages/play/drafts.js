// What is typed in a form outlasts a reload, Back and a change of language, until it is sent.
import { recall, remember } from "../lib/storage.js";

const KEPT_MS = 3600_000;

/** @typedef {Record<string, {at: number, values: Record<string, string | boolean>}>} Drafts */

/** @returns {Drafts} */
const drafts = () =>
  Object.fromEntries(
    Object.entries(/** @type {Drafts} */ (recall("drafts") ?? {})).filter(
      ([, { at }]) => Date.now() - at < KEPT_MS,
    ),
  );

/**
 * Not for a form with a password. It fills in the last draft, and keeps the next.
 * @param {HTMLFormElement} form
 * @param {string} key
 * @returns {() => void} Forgets the draft.
 */
export function saveDraft(form, key) {
  const controls = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("[name]")]);
  const property = (/** @type {HTMLInputElement} */ one) =>
    ["checkbox", "radio"].includes(one.type) ? "checked" : "value";
  // The radio buttons of one choice share a name.
  const keyOf = (/** @type {HTMLInputElement} */ { type, name, value }) =>
    type === "radio" ? `${name}=${value}` : name;
  const { values } = drafts()[key] ?? { values: {} };
  for (const control of controls.filter((one) => keyOf(one) in values && !one.disabled)) {
    if (control[property(control)] === values[keyOf(control)]) continue;
    Object.assign(control, { [property(control)]: values[keyOf(control)] });
    control.dispatchEvent(new Event("change"));
  }
  const save = () => {
    const now = Object.fromEntries(controls.map((one) => [keyOf(one), one[property(one)]]));
    remember("drafts", { ...drafts(), [key]: { at: Date.now(), values: now } });
  };
  form.addEventListener("input", save);
  form.addEventListener("change", save);
  return () => remember("drafts", { ...drafts(), [key]: undefined });
}
