// The forms of the score pad: a deal, a correction, and a final score with no deals.
/** @import {Match} from "../../lib/types.js" */
/** @import {Values} from "../forms.js" */
/** @import {Change, Count} from "./scoring.js" */
/** @import {Pad} from "./store.js" */

import { actions, el, fill } from "../../lib/dom.js";
import { seatName, sideName, sides } from "../../lib/seats.js";
import { _ } from "../../lib/words.js";
import { saveDraft } from "../drafts.js";
import { form, input, validationError, wholeNumber } from "../forms.js";
import { answerOf, ask, backButton, button, DANGER, openDialog } from "../messages.js";
import { bySeat } from "./problems.js";
import {
  isSameScore,
  pipsInSet,
  scoreDeal,
  sum,
  totalsAfter,
  whoMayHaveGoneOut,
  withChanges,
} from "./scoring.js";
import { write } from "./sending.js";

/** @typedef {() => Pad} Latest The sheet changes while a form is open. */

/** @param {Pad} pad */
export const sheetOf = (pad) => withChanges(pad.match, pad.changes);

/**
 * @param {string[]} labels
 * @param {number[]} figures
 */
function figureFields(labels, figures = []) {
  const box = { inputmode: "numeric", autocomplete: "off" };
  const fields = labels.map((label, index) =>
    input(label, { ...box, name: `figure.${index}`, value: figures[index] }),
  );
  return el("div", { class: "figures" }, fields);
}

/** @param {Match} match */
const seatNames = (match) => match.seats.map(({ seat }) => seatName(match, seat));

/**
 * @param {Match} match
 * @param {Values} values
 * @returns {Promise<Count | null>} Null if its writer went back.
 */
async function readCount(match, values) {
  const most = pipsInSet(match.rules);
  const pips = match.seats.map(({ seat }) => wholeNumber(values, `figure.${seat}`, 0, most));
  if (sum(pips) > most) {
    throw validationError(
      null,
      _("That makes %(given)s pips, and the whole set has %(most)s.", { given: sum(pips), most }),
    );
  }
  const answers = whoMayHaveGoneOut(match.rules, pips);
  if (!answers.length) return { pips };
  const buttons = answers.map((seat) =>
    button(seat === null ? _("Nobody") : seatName(match, seat), () => dialog.close(`${seat}`)),
  );
  const dialog = openDialog(_("Who went out first?"), actions(buttons, backButton()));
  const chosen = await answerOf(dialog);
  const winner = answers.find((seat) => `${seat}` === chosen);
  return winner === undefined ? null : { pips, winner };
}

/**
 * A slip such as 112 for 12 would end the match, so whatever ends it asks first.
 * @param {Pad} pad
 * @param {Change} change
 */
export async function confirmAndWrite(pad, change) {
  const { totals, isOver } = withChanges(pad.match, [...pad.changes, change]);
  if (isOver && !sheetOf(pad).isOver) {
    const isTime = change.type === "result" && change.stopped;
    const score = sides(pad.match.rules, totals.length).map(
      (side) => `${sideName(pad.match, side)} ${totals[side[0]]}`,
    );
    const written =
      "pips" in change
        ? `${_("Left in hand: %(figures)s.", { figures: bySeat(pad, change.pips) })} `
        : "";
    const words = written + _("The match ends: %(score)s.", { score: score.join(", ") });
    await ask(isTime ? _("Was time called?") : _("Is that the end?"), words, _("End the match"));
  }
  write(pad.key, change);
  if (isOver) scrollTo(0, 0); // to the verdict
}

/** The next deal. It keeps the number that it had when the typing began. */
export class DealForm {
  /** @param {Latest} latest */
  constructor(latest) {
    this.latest = latest;
    this.title = el("h2");
    this.overtaken = el("div");
    this.number = el("input", { type: "hidden", name: "number" });
    const fields = [
      this.title,
      this.overtaken,
      this.number,
      figureFields(seatNames(latest().match)),
    ];
    this.node = form(fields, _("Write it down"), (values) => this.save(values));
    this.root = el("div", { class: "card next-deal" }, this.node);
    this.forgetDraft = saveDraft(this.node, latest().key);
  }

  get boxes() {
    return [...this.node.querySelectorAll("input")].filter((box) => box !== this.number);
  }

  get isTyped() {
    return this.boxes.some((box) => box.value);
  }

  show() {
    const pad = this.latest();
    const { deals, isOver } = sheetOf(pad);
    const number = Math.min(this.isTyped ? +this.number.value : Infinity, deals.length + 1);
    const theirs = deals[number - 1];
    this.number.value = `${number}`;
    for (const [seat, name] of seatNames(pad.match).entries()) {
      this.boxes[seat].labels?.[0].replaceChildren(name);
    }
    const clear = button(_("Clear mine"), () => this.clear());
    const words =
      theirs && _("Somebody else wrote: %(figures)s.", { figures: bySeat(pad, theirs.pips) });
    fill(this.overtaken, words && el("p", { class: "notice" }, words, " ", clear));
    this.title.textContent = _("Deal %(number)s: pips left in each hand", { number });
    this.root.hidden = (isOver && !this.isTyped) || pad.match.status === "cancelled";
  }

  clear() {
    this.node.reset();
    this.forgetDraft();
    this.show();
  }

  /** @param {Values} values */
  async save(values) {
    if (!this.isTyped && this.node.dataset.justSaved) return; // Enter, pressed twice
    const count = await readCount(this.latest().match, values);
    const number = +this.number.value;
    const isOvertaken = this.overtaken.hasChildNodes();
    if (!count) return;
    await confirmAndWrite(this.latest(), { type: "deal", number, ...count });
    this.clear();
    this.node.dataset.justSaved = "yes";
    if (isOvertaken) return; // if the figures differ, the choice between them comes next
    this.boxes[0].focus();
    return _("Deal %(number)s is written down.", { number });
  }
}

/**
 * @param {Latest} latest
 * @param {number} number
 * @param {(struck: Change) => void} onStrike Gets the change that would put it back.
 */
export function correctDeal(latest, number, onStrike) {
  const { match, key } = latest();
  const { deals } = sheetOf(latest());
  const was = deals[number - 1];
  const save = async (/** @type {Values} */ values) => {
    const count = await readCount(match, values);
    if (!count) return;
    if (isSameScore(was, scoreDeal(match.rules, count)))
      throw validationError(null, _("This is what it is already."));
    /** @type {Change} */
    const change = { type: "correct", number, was, ...count };
    const after = withChanges(latest().match, [...latest().changes, change]).deals;
    if (Math.max(...totalsAfter(after.slice(0, -1), match.seats.length)) >= match.rules.target) {
      throw validationError(
        null,
        _(
          "Then the match would have ended before its last deal. Strike out the later deals first.",
        ),
      );
    }
    await confirmAndWrite(latest(), change);
    dialog.close();
  };
  const strike = () => {
    dialog.close();
    const isAsked = whoMayHaveGoneOut(match.rules, was.pips).length > 0;
    const winner = isAsked ? (was.winners.find((seat) => !was.pips[seat]) ?? null) : undefined;
    onStrike({ type: "deal", number, pips: was.pips, winner });
    write(key, { type: "strike", number, was });
  };
  const dialog = openDialog(
    _("Deal %(number)s: pips left in each hand", { number }),
    form(
      [figureFields(seatNames(match), was.pips)],
      _("Correct it"),
      save,
      number === deals.length && button(_("Strike it out"), strike, DANGER),
      backButton(),
    ),
  );
}

/** @param {Latest} latest */
export function writeFinalScore(latest) {
  const { match } = latest();
  const { target } = match.rules;
  const { totals: was, isOver } = sheetOf(latest());
  const all = sides(match.rules, match.seats.length);
  const save = async (/** @type {Values} */ values) => {
    const most = target - 1 + pipsInSet(match.rules);
    const totals = all.map((_side, index) => wholeNumber(values, `figure.${index}`, 0, most));
    const atTarget = totals.filter((total) => total >= target).length;
    if (atTarget > 1)
      throw validationError(null, _("Only one side can reach %(target)s.", { target }));
    await confirmAndWrite(latest(), { type: "result", totals, was, stopped: !atTarget });
    dialog.close();
  };
  const fields = figureFields(
    all.map((side) => sideName(match, side)),
    isOver ? was : [],
  );
  const dialog = openDialog(
    _("The final score"),
    form([fields], _("Write it down"), save, backButton()),
  );
}
