// The Hint button. What it shows is loaded at its first use.
/** @import {Match, Move} from "../lib/types.js" */
/** @import {Table} from "../table/table.js" */
import { loadLater } from "../lib/later.js";
import { _ } from "../lib/words.js";
import { button } from "./messages.js";

/** @param {Match} match There are none if another person is seated. */
export const hasHints = ({ seats, my_seat }) =>
  my_seat !== null && seats.every(({ seat, bot }) => bot || seat === my_seat);

export class HintButton {
  /** It is aborted when the position changes, which takes the hint off the table. */
  turn = new AbortController();
  /** @type {Move[]} */
  moves = [];
  version = 0;
  isShown = false;

  /**
   * @param {Table} table
   * @param {AbortSignal} signal
   */
  constructor(table, signal) {
    this.table = table;
    this.node = button(_("Hint"), () => this.ask(), { class: "ask-hint", hidden: true });
    table.choices.after(this.node);
    signal.addEventListener("abort", () => this.turn.abort());
  }

  /**
   * @param {Move[]} moves With none, there is no button.
   * @param {number} version
   */
  offer(moves, version) {
    this.turn.abort();
    Object.assign(this, { turn: new AbortController(), moves, version, isShown: false });
    this.node.hidden = !moves.length;
  }

  async ask() {
    const { table, moves, version, turn } = this;
    const { showHint } = await loadLater(import("../learn/hint.js"), "learn.css");
    this.isShown = await showHint(table, moves, version, turn.signal);
  }
}
