// The user's seat at an online match: offering the moves, and sending the chosen one.
/** @import {Match, Move, Screen} from "../lib/types.js" */
import { isRefusal, post } from "../lib/api.js";
import { el, fill, paragraph } from "../lib/dom.js";
import { isOver } from "../lib/following.js";
import { usesKeyboard } from "../lib/taps.js";
import { _, ngettext } from "../lib/words.js";
import { Chooser } from "../table/chooser.js";
import { LiveTable } from "../table/live.js";
import { Table } from "../table/table.js";
import { showEnding } from "./ending.js";
import { HintButton, hasHints } from "./hint-button.js";
import { matchTitle } from "./lists.js";
import { openMenu } from "./menu.js";
import { button, showError } from "./messages.js";
import { heading } from "./router.js";
import { Tips } from "./tips.js";

export class Seat {
  /**
   * @param {Screen} screen
   * @param {Match} match
   */
  constructor({ root, signal }, match) {
    this.signal = signal;
    const home = el("a", { class: "corner button", href: "#", "aria-label": _("Home") }, "←");
    const menu = button("☰", () => openMenu(this), { class: "corner", "aria-label": _("Menu") });
    this.table = new Table(match, signal, [home, menu]);
    this.tips = new Tips(this.table);
    this.live = new LiveTable(this.table, match, {
      onBusy: () => this.offer([]),
      onRest: (now) => this.rest(now),
    });
    this.hints = hasHints(match) ? new HintButton(this.table, signal) : null;
    this.chooser = new Chooser(this.table, {
      onMove: (move) => this.send(move),
      onHalves: () => this.hints?.isShown || this.tips.explainHalves(),
    });
    addEventListener("keydown", (event) => this.chooser.press(event), { signal });
    document.body.classList.add("at-table");
    fill(root, heading(matchTitle(match), "unseen"), this.table.root);
  }

  /** @param {Match} match */
  rest(match) {
    if (this.signal.aborted) return;
    if (isOver(match)) return showEnding(this.table, match, this.signal);
    const moves = match.table?.legal_moves ?? [];
    this.offer(moves);
    if (moves.length) {
      this.chooser.prompt();
      this.tips.show(moves);
    }
    if (this.live.missed) {
      const words = ngettext(
        "Your time ran out, and a bot has played your last %(count)s turn. The third in a row loses.",
        "Your time ran out, and a bot has played your last %(count)s turns. The third in a row loses.",
        this.live.missed,
      );
      this.table.setPanel(paragraph(words));
    }
    if (moves.length && usesKeyboard) this.chooser.focusFirst();
  }

  /** @param {Move[]} moves */
  offer(moves) {
    this.chooser.offer(moves);
    this.hints?.offer(moves, this.live.match.version);
    if (!moves.length) this.table.setPanel();
  }

  /** @param {Move} move The table moves when its event arrives, as for anyone's move. */
  async send(move) {
    const { id, version } = this.live.match;
    this.tips.markRead();
    this.offer([]);
    try {
      await post(`/matches/${id}/moves/`, { ...move, version }, this.signal);
    } catch (error) {
      if (isRefusal(error, "stale_version", "match_not_playing")) return; // the news is on its way
      showError(error);
      if (!this.live.isBusy) this.live.rest();
    }
  }
}
