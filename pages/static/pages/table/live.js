// A match as it is played: its events reach the table in order, each when the last has been seen.
/** @import {Match, MatchEvent} from "../lib/types.js" */
/** @import {Table} from "./table.js" */
import { el, fill } from "../lib/dom.js";
import { seatName } from "../lib/seats.js";
import { usesKeyboard } from "../lib/taps.js";
import { _ } from "../lib/words.js";
import { applyEvent } from "./scene.js";
import { describeEvent } from "./story.js";

const READING_SECONDS = 7;
const MOST_BEHIND = 16; // events

export class LiveTable {
  /** @type {MatchEvent[]} */
  queue = [];
  isBusy = false;
  lastTold = "";
  /** The user's turns in a row that a bot has had to play. */
  missed = 0;
  isBotsTurn = false;

  /**
   * @param {Table} table
   * @param {Match} match
   * @param {{onBusy: () => void, onRest: (match: Match) => void}} listeners
   */
  constructor(table, match, listeners) {
    this.table = table;
    this.match = match;
    this.listeners = listeners;
  }

  /**
   * A player who comes back is shown what has happened since their own last move.
   * @param {MatchEvent[]} events All so far.
   */
  begin(events) {
    const { my_seat, status } = this.match;
    const isMine = (/** @type {MatchEvent} */ event) =>
      (event.type === "played" || event.type === "drew") && event.seat === my_seat;
    const isPlaying = my_seat !== null && status === "playing";
    // A retry opens at the position that is tried again.
    const known = Math.max(events.map(isMine).lastIndexOf(true) + 1, this.match.starts_after);
    const seen = isPlaying ? known : events.length;
    this.countMisses(events.slice(0, seen));
    this.skip(events.slice(0, seen));
    this.add(events.slice(seen), this.match);
  }

  /** @param {MatchEvent[]} events */
  countMisses(events) {
    for (const event of events) {
      if (!("seat" in event) || event.seat !== this.match.my_seat) continue;
      if (event.type === "timed_out") this.missed++;
      else if (event.type !== "passed" && !this.isBotsTurn) this.missed = 0;
      this.isBotsTurn = event.type === "timed_out" || (this.isBotsTurn && event.type === "drew");
    }
  }

  /** @param {MatchEvent[]} events */
  skip(events) {
    const { table, match } = this;
    table.show(events.reduce((scene, event) => applyEvent(scene, event, match), table.scene));
    const told = events.slice(-3).map((event) => describeEvent(event, match));
    this.lastTold = told.filter(Boolean).pop() ?? "";
  }

  /**
   * @param {MatchEvent[]} events
   * @param {Match} match
   */
  async add(events, match) {
    this.countMisses(events);
    this.queue.push(...events);
    this.match = match;
    if (this.isBusy) return;
    this.isBusy = true;
    this.listeners.onBusy();
    while (this.queue.length) {
      if (this.queue.length > MOST_BEHIND) this.skip(this.queue.splice(0, this.queue.length - 4));
      const [event] = this.queue.splice(0, 1);
      if (event.type === "deal_started" && this.table.scene.result) await this.showResult();
      await this.table.play(event);
      this.lastTold = describeEvent(event, this.match) || this.lastTold;
    }
    this.isBusy = false;
    this.rest();
  }

  /** The result stays until the player moves on, unless a short clock is running meanwhile. */
  async showResult() {
    const { table, match } = this;
    const next = el("button", {}, _("Next deal"));
    table.say("");
    table.setTurn(null);
    table.setPanel(table.dealResult());
    fill(table.steps, next);
    if (usesKeyboard && match.my_seat !== null) next.focus();
    await new Promise((resolve) => {
      next.addEventListener("click", resolve);
      if (match.my_seat === null || (match.turn_seconds ?? 0) < 3600) {
        setTimeout(resolve, READING_SECONDS * 1000);
      }
    });
    table.setPanel();
    fill(table.steps);
  }

  rest() {
    const { table, match } = this;
    table.setTurn(match.turn, match.deadline);
    if (match.turn === null) table.say("");
    else if (match.turn !== match.my_seat) {
      const waiting = _("Waiting for %(name)s.", { name: seatName(match, match.turn) });
      table.say(`${this.lastTold} ${waiting}`, true);
    }
    this.listeners.onRest(match);
  }
}
