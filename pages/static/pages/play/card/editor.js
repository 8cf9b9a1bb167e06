// Filling in a card: the players of each board, and its winner or its score.
/** @import {Board, Fixture} from "../../lib/types.js" */
/** @import {Values} from "../forms.js" */
/** @import {Line, Terms} from "./store.js" */
import { el, fill, quiet } from "../../lib/dom.js";
import { _ } from "../../lib/words.js";
import { form, input, labelled, readForm, select, validationError, wholeNumber } from "../forms.js";
import { announce } from "../messages.js";
import { boardsWon, scoreOf, wonBy } from "./boards.js";
import { linesOn } from "./store.js";

const NOBODY = "nobody";
const SIDES = [0, 1];
const DECIDER = "decider";

// A board's fields are named as the service's errors are, after `boards.0` or `decider`.
/** @param {number} at */
const boardName = (at) => `boards.${at}`;
/** @type {(line: Line, at: number) => string} */
const nameOf = (line, at) => (line.isDecider ? DECIDER : boardName(at));
/** @type {(board: string, side: number, seat: number) => string} */
const seatName = (board, side, seat) => `${board}.${seat ? "partners" : "players"}.${side}`;
/** @type {(board: string, side: number) => string} */
const scoreName = (board, side) => `${board}.${side ? "away" : "totals"}`;
/** @param {string} board */
const winnerName = (board) => `${board}.winner`;
/** @param {number} size */
const seatsOf = (size) => [0, 1].slice(0, size);
/** @param {Values} values A decider is singles, unless a second player is chosen. */
const deciderSize = (values) => (SIDES.some((side) => values[seatName(DECIDER, side, 1)]) ? 2 : 1);

/** @param {(Board & Line)[]} lines */
export function valuesOf(lines) {
  /** @type {Values} */
  const values = {};
  for (const [at, line] of lines.entries()) {
    const { players, totals, absent, won_by } = line;
    const board = nameOf(line, at);
    for (const side of SIDES) {
      const seated = absent.includes(side) ? [NOBODY] : players[side];
      for (const [seat, id] of seated.entries()) values[seatName(board, side, seat)] = id;
      values[scoreName(board, side)] = `${totals?.[side] ?? ""}`;
    }
    if (!absent.length) values[winnerName(board)] = `${won_by}`;
  }
  return values;
}

/**
 * As far as it is filled in.
 * @param {Values} values
 * @param {string} board
 * @param {number} size
 * @returns {Line}
 */
function lineOf(values, board, size) {
  const chosen = SIDES.map((side) =>
    seatsOf(size).map((seat) => values[seatName(board, side, seat)]),
  );
  const absent = SIDES.filter((side) => chosen[side].includes(NOBODY));
  const players = chosen.map((own) => (own.includes(NOBODY) ? [] : own.filter(Boolean)));
  const typed = SIDES.map((side) => values[scoreName(board, side)]?.trim());
  const totals = !absent.length && typed.every(Boolean) ? typed.map(Number) : null;
  const tapped = values[winnerName(board)];
  return { players, absent, totals, winner: tapped && !totals && !absent.length ? +tapped : null };
}

/**
 * Returns the boards, and then the decider if they have all been played and need one.
 * @param {Values} values
 * @param {Terms} terms
 * @returns {Line[]}
 */
export function linesOf(values, { sizes, takesDecider }) {
  const lines = sizes.map((size, at) => lineOf(values, boardName(at), size));
  const [home, away] = boardsWon(lines);
  const isOver = lines.every((line) => line.absent.length || wonBy(line) !== null);
  if (!(takesDecider && isOver && home === away)) return lines;
  return [...lines, { ...lineOf(values, DECIDER, deciderSize(values)), isDecider: true }];
}

/**
 * The service checks it again, but may be out of reach until the players have gone home.
 * @param {Values} values
 * @param {Terms} terms
 */
function check(values, terms) {
  const { sizes, target } = terms;
  for (const [at, line] of linesOf(values, terms).entries()) {
    const { players, absent, winner } = line;
    const board = nameOf(line, at);
    const size = line.isDecider ? deciderSize(values) : sizes[at];
    if (line.isDecider && absent.length === 2)
      throw validationError(seatName(board, 0, 0), _("A decider needs a winner."));
    for (const side of SIDES.filter((one) => !absent.includes(one))) {
      const empty = seatsOf(size).find((seat) => !values[seatName(board, side, seat)]);
      if (empty !== undefined && (!absent.length || players[side].length))
        throw validationError(seatName(board, side, empty), _("Choose the player, or Nobody."));
    }
    if (absent.length) continue;
    if (SIDES.some((side) => values[scoreName(board, side)]?.trim())) {
      const totals = SIDES.map((side) => wholeNumber(values, scoreName(board, side), 0, 9999));
      if (totals.filter((total) => total >= target).length === 1) continue;
      const words = _(
        "One side reaches %(target)s. If you played to less, clear the scores and tap the winner.",
        { target },
      );
      throw validationError(scoreName(board, 0), words);
    }
    if (winner === null)
      throw validationError(scoreName(board, 0), _("Tap the winner, or type the score."));
  }
}

/**
 * Those who may be chosen for a side. Some may have left the squad since that night.
 * @param {Fixture} fixture
 * @param {Terms} terms
 * @param {number} side
 */
export function squadOf(fixture, terms, side) {
  const former = terms.former?.[fixture.id]?.[side] ?? [];
  const squad = new Map([...(terms.squads[fixture.entries[side]] ?? []), ...former]);
  for (const { players, names } of linesOn(fixture))
    for (const [at, id] of players[side].entries()) squad.set(id, names[side][at]);
  return squad;
}

/**
 * @param {Fixture} fixture
 * @param {Terms} terms
 * @param {Values} values
 * @param {number} at The decider comes after the last board.
 */
function boardFields(fixture, terms, values, at) {
  const isDecider = at === terms.sizes.length;
  const [board, size] = isDecider ? [DECIDER, 2] : [boardName(at), terms.sizes[at]];
  const columns = SIDES.map((side) => {
    const team = fixture.names[side];
    const present = new Map(terms.squads[fixture.entries[side]]);
    /** @type {[string, string][]} */
    const squad = [...squadOf(fixture, terms, side)].map(([id, name]) => [
      id,
      present.has(id) ? name : `${name} (${_("has left the squad")})`,
    ]);
    /** @type {[string, string][]} */
    const choices = [["", "—"], ...squad, [NOBODY, _("Nobody")]];
    const seats = seatsOf(size).map((seat) => {
      const name = seatName(board, side, seat);
      const list = select(name, choices, values[name]);
      list.dataset.group = isDecider ? DECIDER : `${size}`;
      return labelled(seat ? (isDecider ? _("and, if pairs") : _("and")) : team, list);
    });
    const checked = values[winnerName(board)] === `${side}`;
    const radio = el("input", { type: "radio", name: winnerName(board), value: side, checked });
    const won = el(
      "label",
      { class: "winner" },
      radio,
      _("Won"),
      el("span", { class: "unseen" }, team),
    );
    const name = scoreName(board, side);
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
    el("legend", {}, isDecider ? _("Decider") : title),
    isDecider && quiet(_("The boards are level, so play one more game.")),
    el("div", { class: "figures" }, columns),
  );
}

/**
 * Nobody can be chosen twice, a score says who won, and a side with nobody has lost.
 * The decider is shown only while the card needs it.
 * @param {HTMLFormElement} node
 * @param {Line[]} lines
 */
function syncBoardFields(node, lines) {
  const lists = [...node.querySelectorAll("select")];
  for (const list of lists) {
    const others = lists.filter((one) => one !== list && one.dataset.group === list.dataset.group);
    const taken = new Set(others.map((one) => one.value));
    for (const option of list.options)
      option.disabled = !["", NOBODY, list.value].includes(option.value) && taken.has(option.value);
  }
  for (const [at, board] of [...node.querySelectorAll("fieldset")].entries()) {
    board.hidden = !lines[at];
    if (board.hidden) continue;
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
  const length = terms.sizes.length + (terms.takesDecider ? 1 : 0);
  const fields = Array.from({ length }, (_none, at) => boardFields(fixture, terms, values, at));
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
