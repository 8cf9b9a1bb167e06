// A dialog that shows one of a seat's decisions, and steps through the others.
/** @import {Decision, Record} from "./types.js" */
import { el, fill, setAttribute } from "../lib/dom.js";
import { _ } from "../lib/words.js";
import { drawDecision } from "./decision.js";

/**
 * @param {Record} record
 * @param {Decision[]} decisions
 * @param {number} first The index of the one to show.
 */
export function openViewer(record, decisions, first) {
  let index = first;
  let shown = new AbortController();
  /** @type {(sign: string, label: string, onclick: () => unknown) => HTMLElement} */
  const key = (sign, label, onclick) =>
    el("button", { "aria-label": label, title: label, "data-repeats": true, onclick }, sign);
  const previous = key("←", _("Previous decision"), () => show(index - 1));
  const next = key("→", _("Next decision"), () => show(index + 1));
  const close = el("button", { "aria-label": _("Close"), onclick: () => dialog.close() }, "✕");
  const title = el("h2", { tabindex: -1, autofocus: true });
  const told = el("p", { class: "unseen", role: "status" });
  const body = el("div");
  /** @type {HTMLDialogElement} */
  const dialog = el(
    "dialog",
    { class: "review viewer", "aria-label": _("A decision") },
    el("div", { class: "keys" }, previous, title, next, close),
    body,
    told,
  );

  /** @param {number} wanted */
  function show(wanted) {
    if (!decisions[wanted]) return;
    index = wanted;
    shown.abort();
    shown = new AbortController();
    fill(title, _("%(number)s of %(count)s", { number: index + 1, count: decisions.length }));
    setAttribute(previous, "aria-disabled", index === 0);
    setAttribute(next, "aria-disabled", index === decisions.length - 1);
    const drawn = drawDecision(record, decisions[index], shown.signal);
    if (body.contains(document.activeElement)) title.focus();
    fill(body, drawn);
    fill(told, `${drawn.querySelector("h3")?.textContent}. ${decisions[index].text}`);
  }

  dialog.addEventListener("keydown", ({ key, altKey, metaKey }) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (step && !altKey && !metaKey) show(index + step);
  });
  dialog.addEventListener("close", () => {
    shown.abort();
    dialog.remove();
  });
  document.body.append(dialog);
  dialog.showModal();
  show(first);
}
