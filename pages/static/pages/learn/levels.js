// The bots' levels, with the player's results against each and the one to play next.
/** @import {Match} from "../lib/types.js" */
/** @import {Values} from "../play/forms.js" */
import { get, post } from "../lib/api.js";
import { el, joinWithDots, paragraph } from "../lib/dom.js";
import { _, wording } from "../lib/words.js";
import { button } from "../play/messages.js";
import { go } from "../play/router.js";
import { session } from "../play/session.js";

/** @typedef {{bot: string, played: number, won: number}} Level */
/** @typedef {{levels: Level[], suggested: string}} Results */

const NAMES = wording.lists.bots;
const ORDER = Object.keys(NAMES);

/** @returns {Record<string, string>} */
const habits = () => ({
  easy: _("Lays any tile that fits"),
  casual: _("Thinks now and then"),
  steady: _("Has a club player’s habits"),
  strong: _("Guesses your tiles"),
  expert: _("Works out every move"),
  master: _("Taught itself by playing"),
});

/**
 * @param {AbortSignal} signal
 * @returns {Promise<Results>}
 */
const readResults = async (signal) =>
  session() ? get("/me/bots/", signal) : { levels: [], suggested: ORDER[0] };

/**
 * The field `bot`. The last choice stays chosen until the results suggest something new.
 * @param {Values} last
 * @param {AbortSignal} signal
 */
export async function levelField(last, signal) {
  const { levels, suggested } = await readResults(signal);
  const chosen = last.suggested === suggested && last.bot in NAMES ? last.bot : suggested;
  const choices = ORDER.map((bot, at) => {
    const { played, won } = levels.find((level) => level.bot === bot) ?? { played: 0, won: 0 };
    const record = played > 0 && _("won %(won)s of %(played)s", { won, played });
    const steps = ORDER.map((_bot, step) => el("i", { class: step <= at && "reached" }));
    return el(
      "label",
      { class: "rung" },
      el("input", { type: "radio", name: "bot", value: bot, checked: bot === chosen }),
      el(
        "span",
        {},
        el("strong", {}, NAMES[bot]),
        " ",
        bot === suggested && el("span", { class: "suggested" }, _("Suggested")),
        " ",
        el("small", {}, joinWithDots([habits()[bot], record])),
      ),
      el("span", { class: "strength", "aria-hidden": true }, steps),
    );
  });
  return el(
    "fieldset",
    { class: "levels" },
    el("legend", {}, _("Strength")),
    choices,
    el("input", { type: "hidden", name: "suggested", value: suggested }),
  );
}

/**
 * For the end of a match: the results at its level, and a way to the next if that is another.
 * @param {Match} match
 * @param {string} bot The level of all its other seats.
 * @param {AbortSignal} signal
 */
export async function nextLevel(match, bot, signal) {
  const { levels, suggested } = await readResults(signal);
  const level = levels.find((one) => one.bot === bot);
  if (!level?.played) return null;
  const record = _("At this level you have won %(won)s of %(played)s.", level);
  if (suggested === bot) return el("div", { class: "next-level" }, paragraph(record));
  const advice =
    ORDER.indexOf(suggested) > ORDER.indexOf(bot)
      ? _("You are ready for a stronger opponent.")
      : _("A gentler opponent will give you a closer game.");
  const start = async () => {
    const seats = match.seats.map(({ player }) => (player ? { player } : { bot: suggested }));
    go((await post("/matches/", { seats, rules: match.rules, unlisted: true }, signal)).id);
  };
  return el(
    "div",
    { class: "next-level" },
    paragraph(record, " ", advice),
    button(_("Next: %(bot)s", { bot: NAMES[suggested] }), start),
  );
}
