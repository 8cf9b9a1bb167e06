// A change that could not be sent. Both versions are shown, and its writer decides.
/** @import {Change} from "./scoring.js" */
/** @import {Pad} from "./store.js" */
import { actions, el, paragraph } from "../../lib/dom.js";
import { seatName } from "../../lib/seats.js";
import { _ } from "../../lib/words.js";
import { ask, button, PRIMARY } from "../messages.js";
import { go } from "../router.js";
import { resolve } from "./sending.js";
import { dropPad } from "./store.js";

/**
 * @param {Pad} pad
 * @param {number[]} figures
 */
export const bySeat = ({ match }, figures) =>
  figures.map((figure, seat) => `${seatName(match, seat)} ${figure}`).join(", ");

/** @param {Pad} pad */
export function problemCard(pad) {
  if (!pad.problem) return null;
  const box = el("div", { class: "notice problem", role: "alert" });
  box.append(...(pad.order ? refusedSheet(pad) : refusedChange(pad, pad.changes[0])));
  return box;
}

/** @param {Pad} pad */
function refusedSheet({ key, problem }) {
  const asGuests = (/** @type {Pad} */ { order, match }) => {
    Object.assign(match, { rated: false });
    if (!order) return;
    order.rated = false;
    order.others = order.others.map(({ name }) => ({ name, player: null }));
  };
  const discard = async () => {
    await ask(
      _("Throw this sheet away?"),
      _("Its figures are on this device only."),
      _("Throw it away"),
    );
    go("", { replace: true });
    dropPad(key);
  };
  return [
    paragraph(_("This sheet could not be sent."), " ", problem?.words),
    actions(
      button(_("Try again"), () => resolve(key, () => {}), PRIMARY),
      button(_("Send it unrated, with the others as guests"), () => resolve(key, asGuests)),
      button(_("Throw it away"), discard),
    ),
  ];
}

/**
 * @param {Pad} pad
 * @param {Change} change
 */
function describeChange(pad, change) {
  if (change.type === "strike")
    return _("You struck out deal %(number)s.", { number: change.number });
  if (change.type !== "result") {
    return _("You wrote for deal %(number)s: %(figures)s.", {
      number: change.number,
      figures: bySeat(pad, change.pips),
    });
  }
  if (change.totals)
    return _("You wrote the final score %(score)s.", { score: change.totals.join(" : ") });
  return change.stopped
    ? _("You wrote that time was called.")
    : _("You took back that time was called.");
}

/**
 * Makes the first change a new deal at the end, and keeps those that follow in step with it.
 * @param {Pad} pad
 */
function addAtEnd({ changes, match }) {
  const [first] = changes;
  if (!("pips" in first)) return;
  const { number, pips, winner } = first;
  for (const change of changes) {
    if ("number" in change && change.number >= number)
      change.number += match.deals.length + 1 - number;
  }
  changes[0] = { type: "deal", number: first.number, pips, winner };
}

/** @param {Pad} pad */
function overwrite({ changes, match }) {
  const [first] = changes;
  if (first.type === "result") first.was = undefined;
  else if (first.type === "strike") first.was = match.deals[first.number - 1];
  else changes[0] = { ...first, type: "correct", was: match.deals[first.number - 1] };
}

/**
 * @param {Pad} pad
 * @param {Change} change
 */
function refusedChange(pad, change) {
  /** @type {(label: string, decide: (pad: Pad) => unknown) => HTMLElement} */
  const choice = (label, decide) => button(label, () => resolve(pad.key, decide));
  const drop = (/** @type {Pad} */ { changes }) => changes.shift();
  const mine = paragraph(describeChange(pad, change));
  if (!pad.problem?.isClash) {
    const why = paragraph(_("It could not be saved."), " ", pad.problem?.words);
    return [
      mine,
      why,
      actions(
        choice(_("Try again"), () => {}),
        choice(_("Drop my change"), drop),
      ),
    ];
  }
  const { deals, seats } = pad.match;
  const number = "number" in change ? change.number : 0;
  const there = deals[number - 1];
  const isBuried = change.type === "strike" && number < deals.length;
  const theirs =
    there && !isBuried
      ? _("Somebody else wrote: %(figures)s.", { figures: bySeat(pad, there.pips) })
      : _("Somebody else has changed the sheet meanwhile. Its totals are now: %(figures)s.", {
          figures: bySeat(
            pad,
            seats.map((seat) => seat.total),
          ),
        });
  const canOverwrite =
    change.type === "result" ? !change.totals || !deals.length : there && !isBuried;
  return [
    mine,
    paragraph(theirs),
    actions(
      choice(_("Keep theirs"), drop),
      canOverwrite && choice(_("Use mine"), overwrite),
      (change.type === "deal" || (change.type === "correct" && !there)) &&
        choice(_("Add mine as the next deal"), addAtEnd),
    ),
  ];
}
