// Figures with a bar behind each: the chances of moves, and the counts of reasons.
/** @import {Child} from "../lib/dom.js" */
import { el } from "../lib/dom.js";
import { language } from "../lib/words.js";

/**
 * @param {number} share From 0 to 1.
 * @param {number} digits After the point.
 */
export const percent = (share, digits = 1) =>
  share.toLocaleString(language, {
    style: "percent",
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
  });

/**
 * @param {Child} label
 * @param {string} figure
 * @param {number} share How much of the row the bar fills.
 */
export function bar(label, figure, share) {
  const node = el("span", { class: "bar-row" }, el("span", {}, label), " ", el("b", {}, figure));
  node.style.setProperty("--share", `${share}`);
  return node;
}
