// Telling the user how something went, and asking before what cannot be undone.
/** @import {Fault} from "../lib/api.js" */
/** @import {Attributes, Child} from "../lib/dom.js" */
import { Refusal } from "../lib/api.js";
import { actions, byId, el, fill, paragraph, setAttribute } from "../lib/dom.js";
import { _ } from "../lib/words.js";

/**
 * The service's words, unless they speak of versions, fields or seat numbers.
 * @param {Fault} fault
 */
export function explain({ code, detail }) {
  /** @type {Record<string, string>} */
  const plainer = {
    stale_version: _("It has just changed. Look at it again."),
    not_your_turn: _("It is not your turn."),
    not_seated: _("You do not play in this match."),
    not_found: _("There is nothing at this address. Check the link."),
    match_full: _("That seat has been taken."),
    not_authenticated: _("Log in first."),
    unknown_player: _("This player is no longer here."),
    required: _("Fill this in."),
    blank: _("Fill this in."),
  };
  return plainer[code] ?? detail;
}

/** @param {unknown} error */
export const isAbort = (error) => error instanceof DOMException && error.name === "AbortError";

/** @param {unknown} error */
export function describe(error) {
  if (error instanceof Refusal) return explain(error.faults[0]);
  console.error(error);
  return _("Something went wrong. Try again, or reload the page.");
}

let fading = 0;

/** @param {string} words */
export function announce(words) {
  const box = byId("message");
  fill(box, words);
  clearTimeout(fading);
  fading = setTimeout(() => fill(box), 3000 + 50 * words.length);
}

/** @param {unknown} error */
export function showError(error) {
  if (!isAbort(error)) announce(describe(error));
}

/**
 * A button that takes no other tap until its work is done, and reports a failure.
 * @param {Child} label
 * @param {() => unknown} work
 * @param {Attributes} attributes
 */
export function button(label, work, attributes = {}) {
  const node = el("button", { type: "button", ...attributes }, label);
  node.addEventListener("click", async () => {
    if (node.hasAttribute("aria-busy")) return;
    setAttribute(node, "aria-busy", true);
    try {
      await work();
    } catch (error) {
      showError(error);
    }
    setAttribute(node, "aria-busy", false);
  });
  return node;
}

export const PRIMARY = { class: "primary" };
export const DANGER = { class: "danger" };

/**
 * It is removed when it is closed.
 * @param {string} title
 * @param {...Child} children
 */
export function openDialog(title, ...children) {
  const heading = el("h2", { tabindex: -1, autofocus: true }, title);
  const dialog = el("dialog", { "aria-label": title }, heading, ...children);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** Closes the dialog that it is in. */
export const backButton = () =>
  el(
    "button",
    { type: "button", onclick: ({ target }) => target.closest("dialog").close() },
    _("Go back"),
  );

/**
 * @param {HTMLDialogElement} dialog
 * @returns {Promise<string>} The value that it is closed with.
 */
export const answerOf = (dialog) =>
  new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue)));

/**
 * Unless the user agrees, it throws an AbortError, which buttons and forms pass over in silence.
 * @param {string} question
 * @param {string} consequence
 * @param {string} yes
 */
export async function ask(question, consequence, yes) {
  const dialog = openDialog(
    question,
    paragraph(consequence),
    actions(
      button(yes, () => dialog.close("yes"), PRIMARY),
      backButton(),
    ),
  );
  if ((await answerOf(dialog)) !== "yes") throw new DOMException("", "AbortError");
}
