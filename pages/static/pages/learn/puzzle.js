// The day's puzzle, as the app and the front page show it. It is answered as a move is made.
/** @import {Drew, Missed, Move, Played, Rules, Summary} from "../lib/types.js" */
/** @import {TableAnswer} from "../play/position.js" */
/** @import {Option} from "./hint.js" */
import { el, fill, paragraph, quiet, setAttribute } from "../lib/dom.js";
import { usesKeyboard } from "../lib/taps.js";
import { _, formatList, moment, ngettext } from "../lib/words.js";
import { describe, isAbort } from "../play/messages.js";
import { distinctOptions, isSameMove, nameMove, Position, sceneOfTable } from "../play/position.js";
import { Chooser } from "../table/chooser.js";
import { openEnds } from "../table/scene.js";
import { describeEnd, describeEvent } from "../table/story.js";
import { Table } from "../table/table.js";
import { bar, percent } from "./bars.js";

/** @typedef {{played: Move, correct: boolean, options: Option[], text: string, streak: number}} Verdict */

/**
 * @typedef {object} Puzzle
 * @property {string} id
 * @property {string} day
 * @property {Rules} rules
 * @property {number} seat
 * @property {number[]} totals
 * @property {TableAnswer & {legal_moves: Move[], opened: string[][], deadline: string}} table
 * @property {(Played | Drew | Missed)[]} history
 * @property {Verdict | null} answer
 * @property {number} streak
 */

/**
 * What the page that shows a puzzle gives it.
 * @typedef {object} Host
 * @property {AbortSignal} signal
 * @property {(move: Move) => Promise<Verdict>} send
 * @property {"h2" | "h3"} level Of its headings.
 * @property {HTMLElement} onward Where to go after the verdict.
 */

/** @param {number} days */
const streakLine = (days) =>
  days > 0 &&
  el(
    "p",
    { class: "streak" },
    ngettext("Your streak: %(count)s day", "Your streak: %(count)s days", days),
  );

/** @param {Puzzle} puzzle A table needs a match, and reads only this much of it. */
function matchOf({ rules, seat: mine, totals }) {
  const seats = totals.map((_total, seat) => ({
    seat,
    name: seat === mine ? _("You") : _("Opponent"),
  }));
  return /** @type {Summary} */ ({ rules, seats, my_seat: mine });
}

/** @param {Puzzle} puzzle Returns a sentence for each move. A draw shows what its player lacked. */
function storyOf(puzzle) {
  const { history, rules, seat } = puzzle;
  return history.map((event, at) => {
    const isMine = event.seat === seat;
    if (isMine && event.type === "passed") return _("You pass.");
    const words = describeEvent(event, matchOf(puzzle));
    if (isMine || event.type === "played") return words;
    const line = history.slice(0, at).filter((one) => one.type === "played");
    const ends = openEnds(line, rules).map((end) => describeEnd(end, rules));
    return [...ends, words].join(" ");
  });
}

/** @param {Puzzle} puzzle */
function dealSoFar(puzzle) {
  const tiles = formatList(puzzle.table.opened[1 - puzzle.seat]);
  const moves = storyOf(puzzle).map((words) => el("li", {}, words));
  return el(
    "details",
    {},
    el("summary", {}, _("The deal so far")),
    tiles && paragraph(_("At the opening, your opponent showed %(tiles)s.", { tiles })),
    el("ol", {}, moves),
  );
}

export class PuzzleView {
  board = el("div", { class: "puzzle-table" });
  side = el("div", { class: "puzzle-words" });
  root = el("div", { class: "puzzle" }, this.board, this.side);

  /**
   * @param {Puzzle} puzzle
   * @param {Host} host
   */
  constructor(puzzle, host) {
    this.puzzle = puzzle;
    /** @type {Host} */
    this.host = host;
    const line = puzzle.history.filter((event) => event.type === "played");
    this.scene = { ...sceneOfTable(puzzle.table, puzzle.totals, puzzle.rules), line };
    if (puzzle.answer) this.showVerdict(puzzle.answer);
    else this.ask();
  }

  ask() {
    const { puzzle, host } = this;
    const table = new Table(matchOf(puzzle), host.signal);
    const trouble = el("p", { class: "errorlist", role: "alert" });
    const offer = () => {
      chooser.offer(puzzle.table.legal_moves);
      chooser.prompt();
    };
    const onMove = async (/** @type {Move} */ move) => {
      fill(trouble);
      table.say(_("Checking…"));
      try {
        this.showVerdict(await host.send(move)).focus({ preventScroll: true });
        this.side.querySelector(".reason")?.scrollIntoView({ block: "nearest" });
      } catch (error) {
        if (isAbort(error)) return;
        fill(trouble, describe(error));
        offer();
      }
    };
    const chooser = new Chooser(table, { onMove });
    table.root.addEventListener("keydown", (event) => chooser.press(event));
    table.show(this.scene);
    table.setTurn(puzzle.seat);
    offer();
    fill(this.board, table.root);
    fill(
      this.side,
      trouble,
      el(host.level, {}, _("Find the best move")),
      paragraph(_("One move is clearly best. Make it on the table. Your first answer counts.")),
      quiet(_("The circle at each end of the line shows what it needs. A ★ needs a matador.")),
      streakLine(puzzle.streak),
      dealSoFar(puzzle),
    );
  }

  /**
   * @param {Verdict} verdict
   * @returns {HTMLElement} The part that a screen reader should hear first.
   */
  showVerdict({ played, correct, options, text, streak }) {
    const { puzzle, host, scene } = this;
    const position = new Position(matchOf(puzzle), puzzle.seat, host.signal);
    // The best move's mirror image is right too.
    const marks = { best: correct ? played : options[0].move, played };
    // Of two mirror images, the one that was played is listed.
    const playedFirst = [...options].sort(
      (one, other) => +isSameMove(other.move, played) - +isSameMove(one.move, played),
    );
    const kept = distinctOptions(playedFirst, scene, puzzle.rules);
    const listed = options.filter((option) => kept.includes(option));
    const named = listed.map(({ move }) => move);
    const buttons = listed.map(({ move, chance }) => {
      const note = isSameMove(move, played) && el("small", {}, " · ", _("your answer"));
      const onclick = () => {
        const wasShown = node.getAttribute("aria-pressed") === "true";
        for (const one of buttons)
          setAttribute(one, "aria-pressed", `${one === node && !wasShown}`);
        position.show(scene, marks, wasShown ? null : move);
        if (!usesKeyboard) position.root.scrollIntoView({ block: "nearest" });
      };
      const row = bar([nameMove(move, named), note], percent(chance), chance);
      /** @type {HTMLElement} */
      const node = el("button", { "aria-pressed": "false", "data-repeats": true, onclick }, row);
      return node;
    });
    const outcome = el(
      "div",
      { class: "judged", "data-correct": `${correct}`, tabindex: -1 },
      el(host.level, {}, correct ? _("Correct!") : _("Not the best move")),
      el("p", { class: "reason" }, text),
    );
    const rows = buttons.map((node) => el("li", {}, node));
    position.show(scene, marks);
    fill(this.board, position.root);
    fill(
      this.side,
      outcome,
      streakLine(streak),
      el("small", {}, _("Chance of winning the match. Choose a move to see it on the table.")),
      el("ol", { class: "bars" }, rows),
      dealSoFar(puzzle),
      quiet(_("The next puzzle: %(time)s", { time: moment(puzzle.table.deadline) })),
      host.onward,
    );
    return outcome;
  }
}
