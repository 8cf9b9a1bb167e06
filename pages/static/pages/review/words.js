// A review in words: its opening sentence, and what a decision is called.
/** @import {Summary} from "../lib/types.js" */
/** @import {Decision, Review} from "./types.js" */
import { el } from "../lib/dom.js";
import { sideName, sides } from "../lib/seats.js";
import { _, language } from "../lib/words.js";
import { nameMove } from "../play/position.js";

// Smaller differences than these are within the error of the figures, or too small to name.
const CLEARLY_BETTER = 0.03;
const CLEAR_LUCK = 0.15;

/**
 * @param {number} share
 * @param {number} digits
 * @param {"auto" | "exceptZero"} signDisplay
 */
export const percent = (share, digits = 0, signDisplay = "auto") =>
  new Intl.NumberFormat(language, {
    style: "percent",
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
    signDisplay,
  })
    .format(share)
    .replace("-", "−");

/** @param {Summary} match Otherwise its result says nothing about the tiles. */
export const wasPlayedOut = (match) => match.finish_reason === "target";

/**
 * One sentence on the skill and the luck of a seat's side.
 * @param {Summary} match
 * @param {Review} review
 * @param {number} seat
 */
export function verdict(match, { seats }, seat) {
  const all = sides(match.rules, seats.length);
  const own = all.find((side) => side.includes(seat)) ?? [seat];
  /** @type {(side: number[], figure: "cost" | "choices") => number} */
  const total = (side, figure) => side.reduce((sum, one) => sum + seats[one][figure], 0);
  const isMine = own.includes(match.my_seat ?? -1);
  const isMineAlone = isMine && own.length === 1;
  const others = own.filter((one) => one !== match.my_seat);
  const names = { names: sideName(match, others) };
  if (isMine && !isMineAlone) names.names = _("You and %(names)s", names);
  const gaps = all
    .filter((side) => side !== own)
    .map((side) => total(side, "cost") - total(own, "cost"));

  let skill = _("Nobody played clearly better");
  if (!total(own, "choices")) {
    skill = isMineAlone
      ? _("You had no choice to make")
      : _("%(names)s had no choice to make", names);
  } else if (gaps.every((gap) => gap >= CLEARLY_BETTER)) {
    skill = isMineAlone ? _("You played better") : _("%(names)s played better", names);
  } else if (gaps.every((gap) => gap <= -CLEARLY_BETTER)) {
    skill = isMineAlone ? _("You played worse") : _("%(names)s played worse", names);
  } else if (gaps.some((gap) => Math.abs(gap) >= CLEARLY_BETTER)) {
    skill = isMineAlone
      ? _("Your play was not clearly the best or the worst")
      : _("The play of %(names)s was not clearly the best or the worst", names);
  } else if (!isMineAlone) skill = _("%(names)s played about as well as anyone", names);

  let luck = _("the tiles fell about evenly");
  if (!wasPlayedOut(match)) luck = _("the match was not played to its end");
  else if (seats[seat].luck >= CLEAR_LUCK) {
    luck = isMine ? _("the tiles were on your side") : _("the tiles were on their side");
  } else if (seats[seat].luck <= -CLEAR_LUCK) {
    luck = isMine ? _("the tiles went against you") : _("the tiles went against them");
  }
  return _("%(skill)s, and %(luck)s.", { skill, luck });
}

/** @param {Decision} decision */
export const gradeOf = ({ grade }) =>
  ({ best: _("Best"), good: _("Good"), mistake: _("Mistake"), blunder: _("Blunder") })[grade];

/** @param {Decision} decision */
export const isMistake = ({ grade }) => grade === "mistake" || grade === "blunder";

/** @param {Decision} decision Its grade, and what it cost if that would show. */
export const gradeAndCost = (decision) =>
  decision.cost < 0.0005 ? gradeOf(decision) : `${gradeOf(decision)} ${percent(-decision.cost, 1)}`;

/** @param {Decision} decision */
export const badge = (decision) =>
  el("span", { class: "grade", "data-grade": decision.grade }, gradeAndCost(decision));

/** @param {Decision} decision */
export const nameOfPlayed = ({ played, options }) =>
  nameMove(
    played,
    options.map(({ move }) => move),
  );

/** @param {Decision} decision */
export const titleOf = (decision) =>
  _("Deal %(number)s: %(move)s", { number: decision.deal, move: nameOfPlayed(decision) });
