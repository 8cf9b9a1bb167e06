// A card as it is read, board by board.
/** @import {Board} from "../../lib/types.js" */
/** @import {Line} from "./store.js" */
import { el } from "../../lib/dom.js";
import { _ } from "../../lib/words.js";
import { lineKey } from "./store.js";

/** @param {Line} line */
export function wonBy({ totals, winner, absent }) {
  if (totals) return +(totals[1] > totals[0]);
  return absent.length === 1 ? 1 - absent[0] : winner;
}

/** @param {Line[]} lines */
export const boardsWon = (lines) =>
  [0, 1].map((side) => lines.filter((line) => !line.isDecider && wonBy(line) === side).length);

/** @param {Line[]} lines */
export const scoreOf = (lines) => boardsWon(lines).join(" : ");

/**
 * Returns a sentence that says who won the card's decider, or nothing if nobody has.
 * @param {Line[]} lines
 * @param {string[]} teams
 */
export function aboutDecider(lines, teams) {
  const decider = lines.find((line) => line.isDecider);
  const side = decider ? wonBy(decider) : null;
  return side === null ? "" : _("%(team)s won the decider.", { team: teams[side] });
}

/**
 * @param {(Line & Pick<Board, "names">)[]} boards
 * @param {Line[]} [rival] Where it says something else is marked.
 */
export function boardList(boards, rival = []) {
  const slots = boards.map((board, at) => {
    const differs = rival[at] && lineKey(rival[at]) !== lineKey(board);
    const sides = [0, 1].map((side) => {
      const won = wonBy(board) === side;
      const words = board.absent.includes(side) ? _("absent") : won ? _("won") : "";
      return el(
        "div",
        { class: won ? "side won" : "side" },
        el("span", {}, board.names[side].join(" & ") || "—"),
        el("span", {}, board.totals?.[side] ?? words),
      );
    });
    const title = board.isDecider ? _("Decider") : _("Board %(number)s", { number: at + 1 });
    const remark = differs && [" · ", el("strong", {}, _("the cards differ"))];
    return el(
      "div",
      { class: differs ? "slot marked" : "slot" },
      el("small", {}, title, remark),
      sides,
    );
  });
  return el("div", { class: "fixtures" }, slots);
}
