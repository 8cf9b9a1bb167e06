// The user's seat at an online match: choosing a move, and sending it.
/** @import {Match, Move, Play, Screen} from "../lib/types.js" */
import { isRefusal, post } from "../lib/api.js";
import { el, fill, paragraph, setAttribute } from "../lib/dom.js";
import { isOver } from "../lib/following.js";
import { usesKeyboard } from "../lib/taps.js";
import { _, ngettext } from "../lib/words.js";
import { LiveTable } from "../table/live.js";
import { distinctPlays, openEnds } from "../table/scene.js";
import { describeEnd } from "../table/story.js";
import { Table } from "../table/table.js";
import { showEnding } from "./ending.js";
import { matchTitle } from "./lists.js";
import { openMenu } from "./menu.js";
import { button, showError } from "./messages.js";
import { heading } from "./router.js";
import { Tips } from "./tips.js";

export class Seat {
  /** @type {Move[]} What may be sent now. */
  moves = [];
  /** @type {string | null} */
  chosen = null;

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
    this.hand = this.table.places[match.my_seat ?? 0].rack;
    this.hand.addEventListener("click", ({ target }) => {
      const tile = target instanceof Element && target.closest("button")?.dataset.tile;
      if (tile) this.tap(tile);
    });
    this.table.boneyard.addEventListener("click", () => this.draw());
    addEventListener("keydown", (event) => this.press(event), { signal });
    document.body.classList.add("at-table");
    fill(root, heading(matchTitle(match), "unseen"), this.table.root);
  }

  /** @param {Match} match */
  rest(match) {
    if (this.signal.aborted) return;
    if (isOver(match)) return showEnding(this.table, match, this.signal);
    this.offer(match.table?.legal_moves ?? []);
    if (this.moves.length) {
      this.prompt();
      this.tips.show(this.moves);
    }
    if (this.live.missed) {
      const words = ngettext(
        "Your time ran out, and a bot has played your last %(count)s turn. The third in a row loses.",
        "Your time ran out, and a bot has played your last %(count)s turns. The third in a row loses.",
        this.live.missed,
      );
      this.table.setPanel(paragraph(words));
    }
    if (this.moves.length && usesKeyboard) this.focusFirst();
  }

  /** @param {Move[]} moves */
  offer(moves) {
    this.moves = moves;
    this.choose(null);
    if (!moves.length) this.table.setPanel();
    this.hand.classList.toggle("choosing", moves.length > 0);
    for (const node of this.hand.querySelectorAll("button")) {
      setAttribute(node, "aria-disabled", !this.playsOf(node.dataset.tile ?? "").length);
    }
    setAttribute(this.table.boneyard, "aria-disabled", !this.mayDraw);
  }

  get mayDraw() {
    return this.moves.some((move) => move.action === "draw");
  }

  /** @param {string} tile */
  playsOf(tile) {
    return this.moves.filter((move) => move.action === "play").filter((play) => play.tile === tile);
  }

  describeEnds() {
    const { scene, match } = this.table;
    return openEnds(scene.line, match.rules)
      .map((end) => describeEnd(end, match.rules))
      .join(" ");
  }

  prompt() {
    let words = _("Your turn: tap a raised tile.");
    if (this.mayDraw) {
      words =
        this.moves.length > 1
          ? _("Your turn: play a tile, or draw.")
          : _("Your turn: nothing fits, so draw.");
    }
    this.table.say(words);
    this.table.status.append(el("span", { class: "unseen" }, ` ${this.describeEnds()}`));
  }

  focusFirst() {
    const first = this.hand.querySelector("button:not([aria-disabled])") ?? this.table.boneyard;
    if (!document.querySelector("dialog")) /** @type {HTMLElement} */ (first).focus();
  }

  /** @param {string | null} tile */
  choose(tile) {
    this.chosen = tile;
    this.table.line.ask([], null);
    fill(this.table.choices);
    for (const node of this.hand.querySelectorAll("button")) {
      setAttribute(node, "aria-pressed", node.dataset.tile === tile);
    }
  }

  /** @param {string} tile */
  tap(tile) {
    if (!this.moves.length) return;
    const { scene, match, line } = this.table;
    const plays = distinctPlays(this.playsOf(tile), scene.line, match.rules);
    const wasChosen = this.chosen === tile;
    this.choose(plays.length && !wasChosen ? tile : null);
    if (wasChosen) return this.prompt();
    if (!plays.length) {
      const why = scene.line.length ? this.describeEnds() : _("The highest double must be led.");
      return this.table.say(`${_("%(tile)s does not fit.", { tile })} ${why}`);
    }
    const ends = [...new Set(plays.map((play) => play.end))];
    if (ends.length === 1) return this.chooseHalf(plays);
    this.table.say(_("Now tap the end for %(tile)s.", { tile }));
    line.ask(ends, (end) => this.chooseHalf(plays.filter((play) => play.end === end)));
    if (usesKeyboard) line.marks.left.focus();
  }

  /** @param {({action: "play"} & Play)[]} plays Of one tile, at one end. */
  chooseHalf(plays) {
    if (plays.length === 1) return this.send(plays[0]);
    const choices = plays.map((play) => {
      const label = _("Leave %(half)s open", { half: `${play.exposes}` });
      return el(
        "button",
        { "aria-label": label, onclick: () => this.send(play) },
        `${play.exposes}`,
      );
    });
    this.table.line.ask([], null);
    this.table.say(_("Which half stays open?"));
    this.tips.explainHalves();
    fill(this.table.choices, choices);
    if (usesKeyboard) choices[0].focus();
  }

  draw() {
    if (this.mayDraw) this.send({ action: "draw" });
    else if (this.moves.length) this.table.say(_("You cannot draw now. Tap a raised tile."));
  }

  /** @param {Move} move The table moves when its event arrives, as for anyone's move. */
  async send(move) {
    const { id, version } = this.live.match;
    this.tips.markRead();
    this.offer([]);
    this.table.say("");
    // The tile is about to leave the hand, and the focus must not go with it.
    this.table.status.focus({ preventScroll: true });
    try {
      await post(`/matches/${id}/moves/`, { ...move, version }, this.signal);
    } catch (error) {
      if (isRefusal(error, "stale_version", "match_not_playing")) return; // the news is on its way
      showError(error);
      if (!this.live.isBusy) this.live.rest();
    }
  }

  /** @param {KeyboardEvent} event */
  press({ key }) {
    if (document.querySelector("dialog")) return;
    if (key === "Escape" && this.chosen) {
      this.choose(null);
      this.prompt();
      this.focusFirst();
    }
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (!step) return;
    const asked = [...this.table.root.querySelectorAll(".end:enabled, .choices button")];
    const row = asked.length ? asked : [...this.hand.children, this.table.boneyard];
    const next = row.findIndex((node) => node.matches(":focus")) + step;
    /** @type {HTMLElement} */ (row.at(next % row.length)).focus();
  }
}
