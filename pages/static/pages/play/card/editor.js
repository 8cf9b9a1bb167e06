// Filling in a card: the players of each board, and its winner or its score.
/** @import {Board, Fixture} from "../../lib/types.js" */
/** @import {Values} from "../forms.js" */
/** @import {Line, Terms} from "./store.js" */
import { el, fill, quiet } from "../../lib/dom.js";
import { _ } from "../../lib/words.js";
import { form, input, labelled, readForm, select, validationError, wholeNumber } from "../forms.js";
import { announce } from "../messages.js";
import { scoreOf } from "./boards.js";

const NOBODY = "nobody";
const SIDES = [0, 1];

// The first of each is named as the service's errors are.
/** @type {(board: number, side: number, seat: number) => string} */
const seatName = (board, side, seat) => `boards.${board}.${seat ? "partners" : "players"}.${side}`;
/** @type {(board: number, side: number) => string} */
const scoreName = (board, side) => `boards.${board}.${side ? "away" : "totals"}`;
/** @param {number} board */
const winnerName = (board) => `boards.${board}.winner`;
/** @param {number} size */
const seatsOf = (size) => [0, 1].slice(0, size);

/** @param {Board[]} boards */
export function valuesOf(boards) {
  /** @type {Values} */
  const values = {};
  for (const [at, { players, totals, absent, won_by }] of boards.entries()) {
    for (const side of SIDES) {
      const seated = absent.includes(side) ? [NOBODY] : players[side];
      for (const [seat, id] of seated.entries()) values[seatName(at, side, seat)] = id;
      values[scoreName(at, side)] = `${totals?.[side] ?? ""}`;
    }
    if (!absent.length) values[winnerName(at)] = `${won_by}`;
  }
  return values;
}

/**
 * As far as it is filled in.
 * @param {Values} values
 * @param {number} at
 * @param {number} size
 * @returns {Line}
 */
function lineOf(values, at, size) {
  const chosen = SIDES.map((side) => seatsOf(size).map((seat) => values[seatName(at, side, seat)]));
  const absent = SIDES.filter((side) => chosen[side].includes(NOBODY));
  const players = chosen.map((own) => (own.includes(NOBODY) ? [] : own.filter(Boolean)));
  const typed = SIDES.map((side) => values[scoreName(at, side)]?.trim());
  const totals = !absent.length && typed.every(Boolean) ? typed.map(Number) : null;
  const tapped = values[winnerName(at)];
  return { players, absent, totals, winner: tapped && !totals && !absent.length ? +tapped : null };
}

/**
 * @param {Values} values
 * @param {Terms} terms
 */
export const linesOf = (values, { sizes }) => sizes.map((size, at) => lineOf(values, at, size));

/**
 * The service checks it again, but may be out of reach until the players have gone home.
 * @param {Values} values
 * @param {Terms} terms
 */
function check(values, { sizes, target }) {
  for (const [at, size] of sizes.entries()) {
    const { players, absent, winner } = lineOf(values, at, size);
    for (const side of SIDES.filter((one) => !absent.includes(one))) {
      const empty = seatsOf(size).find((seat) => !values[seatName(at, side, seat)]);
      if (empty !== undefined && (!absent.length || players[side].length))
        throw validationError(seatName(at, side, empty), _("Choose the player, or Nobody."));
    }
    if (absent.length) continue;
    if (SIDES.some((side) => values[scoreName(at, side)]?.trim())) {
      const totals = SIDES.map((side) => wholeNumber(values, scoreName(at, side), 0, 9999));
      if (totals.filter((total) => total >= target).length === 1) continue;
      const words = _(
        "One side reaches %(target)s. If you played to less, clear the scores and tap the winner.",
        { target },
      );
      throw validationError(scoreName(at, 0), words);
    }
    if (winner === null)
      throw validationError(scoreName(at, 0), _("Tap the winner, or type the score."));
  }
}

/**
 * Those who may be chosen for a side. Somebody on its card may have left the squad since.
 * @param {Fixture} fixture
 * @param {Terms} terms
 * @param {number} side
 */
export function squadOf(fixture, terms, side) {
  const squad = new Map(terms.squads[fixture.entries[side]]);
  for (const { players, names } of fixture.boards)
    for (const [at, id] of players[side].entries()) squad.set(id, names[side][at]);
  return squad;
}

/**
 * @param {Fixture} fixture
 * @param {Terms} terms
 * @param {Values} values
 * @param {number} at
 */
function boardFields(fixture, terms, values, at) {
  const size = terms.sizes[at];
  const columns = SIDES.map((side) => {
    const team = fixture.names[side];
    /** @type {[string, string][]} */
    const choices = [["", "—"], ...squadOf(fixture, terms, side), [NOBODY, _("Nobody")]];
    const seats = seatsOf(size).map((seat) => {
      const name = seatName(at, side, seat);
      const list = select(name, choices, values[name]);
      list.dataset.size = `${size}`;
      return labelled(seat ? _("and") : team, list);
    });
    const checked = values[winnerName(at)] === `${side}`;
    const radio = el("input", { type: "radio", name: winnerName(at), value: side, checked });
    const won = el(
      "label",
      { class: "winner" },
      radio,
      _("Won"),
      el("span", { class: "unseen" }, team),
    );
    const name = scoreName(at, side);
    const score = input(_("Score"), {
      name,
      value: values[name],
      inputmode: "numeric",
      autocomplete: "off",
    });
    return el(
      "div",
      { role: "group", "aria-label": team },
      seats,
      el("div", { class: "result" }, won, score),
    );
  });
  const title =
    size > 1
      ? _("Board %(number)s, pairs", { number: at + 1 })
      : _("Board %(number)s", { number: at + 1 });
  return el(
    "fieldset",
    { class: "card board" },
    el("legend", {}, title),
    el("div", { class: "figures" }, columns),
  );
}

/**
 * Nobody can be chosen twice, a score says who won, and a side with nobody has lost.
 * @param {HTMLFormElement} node
 * @param {Line[]} lines
 */
function syncBoardFields(node, lines) {
  const lists = [...node.querySelectorAll("select")];
  for (const list of lists) {
    const others = lists.filter((one) => one !== list && one.dataset.size === list.dataset.size);
    const taken = new Set(others.map((one) => one.value));
    for (const option of list.options)
      option.disabled = !["", NOBODY, list.value].includes(option.value) && taken.has(option.value);
  }
  for (const [at, board] of [...node.querySelectorAll("fieldset")].entries()) {
    const { totals, absent } = lines[at];
    for (const part of board.querySelectorAll(".result"))
      part.toggleAttribute("hidden", absent.length > 0);
    const radios = /** @type {NodeListOf<HTMLInputElement>} */ (
      board.querySelectorAll("[type=radio]")
    );
    for (const [side, radio] of totals ? radios.entries() : [])
      radio.checked = Boolean(totals && totals[side] > totals[1 - side]);
  }
}

/**
 * @param {Fixture} fixture
 * @param {Terms} terms
 * @param {Values} values
 * @param {{keep: (values: Values) => void, send: (values: Values, lines: Line[]) => void}} on
 * @param {HTMLElement | false} other A button beside its own.
 */
export function cardEditor(fixture, terms, values, on, other) {
  const tally = el("p", { class: "tally", role: "status" });
  const hint = quiet(
    _("Choose who played each board. Tap the winner, or type the score to have it rated."),
  );
  const fields = terms.sizes.map((_size, at) => boardFields(fixture, terms, values, at));
  const send = (/** @type {Values} */ typed) => {
    check(typed, terms);
    on.send(typed, linesOf(typed, terms));
  };
  const node = form([hint, fields, tally], _("Send the card"), send, other);
  const follow = () => {
    const lines = linesOf(readForm(node), terms);
    syncBoardFields(node, lines);
    fill(tally, `${fixture.names[0]} ${scoreOf(lines)} ${fixture.names[1]}`);
  };
  node.addEventListener("input", ({ target }) => {
    follow();
    if (target instanceof HTMLInputElement && target.type === "radio" && !target.checked)
      announce(_("The score says who won. Change it, or clear it."));
    on.keep(readForm(node));
  });
  follow();
  return node;
}
