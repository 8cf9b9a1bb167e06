// The part of the address after # names a screen, so Back, a reload and a link all work.
/** @import {Screen} from "../lib/types.js" */
import { actions, byId, el, fill, link, paragraph, setAttribute } from "../lib/dom.js";
import { _ } from "../lib/words.js";
import { describe, isAbort } from "./messages.js";

/** @typedef {[RegExp, (screen: Screen, ...parts: string[]) => unknown]} Route */

/** @type {Route[]} */
let routes = [];
let current = new AbortController();

/**
 * @param {string} place
 * @param {{replace?: boolean}} how Replacing keeps a finished form out of the way of Back.
 */
export function go(place, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", `#${place}`);
  show();
}

/**
 * The screen's heading, which is also the window's title.
 * @param {string} words
 * @param {string} [style]
 */
export function heading(words, style) {
  document.title = `${words} · ${_("Matador")}`;
  return el("h1", { class: style }, words);
}

/**
 * @param {HTMLElement} root
 * @param {string} words
 */
function showErrorScreen(root, words) {
  document.body.classList.remove("at-table");
  const ways = actions(
    link("#", _("Home"), "button primary"),
    link("#matches", _("My matches"), "button"),
  );
  fill(root, heading(_("That did not work")), paragraph(words), ways);
}

export async function show() {
  current.abort();
  current = new AbortController();
  const { signal } = current;
  const place = location.hash.slice(1);
  const root = el("div", { tabindex: -1 }, el("p", { class: "quiet loading" }, _("Loading…")));
  const isFirst = !byId("screen").firstElementChild;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close("left");
  document.body.classList.remove("at-table");
  for (const tab of byId("tabs").querySelectorAll("a")) {
    setAttribute(tab, "aria-current", tab.hash.slice(1) === place && "page");
  }
  fill(byId("screen"), root);
  if (!isFirst) root.focus({ preventScroll: true });
  scrollTo(0, 0);
  const route = routes.find(([pattern]) => pattern.test(place));
  try {
    if (route) await route[1]({ root, signal }, ...(place.match(route[0]) ?? []).slice(1));
    else showErrorScreen(root, _("There is nothing at this address. Check the link."));
  } catch (error) {
    if (!isAbort(error) && !signal.aborted) showErrorScreen(root, describe(error));
  }
}

/** @param {Route[]} all */
export function startRouting(all) {
  routes = all;
  addEventListener("hashchange", show);
  show();
}
