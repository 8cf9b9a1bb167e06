// One decision: the table as its seat saw it, the moves that it had, and why one was better.
/** @import {Move} from "../lib/types.js" */
/** @import {Scene} from "../table/scene.js" */
/** @import {Decision, Record} from "./types.js" */
import { actions, el, fill, link, paragraph } from "../lib/dom.js";
import { _ } from "../lib/words.js";
import { distinctOptions, isSameMove, nameMove, Position } from "../play/position.js";
import { applyEvent, emptyScene } from "../table/scene.js";
import { badge, percent, titleOf } from "./words.js";

const FEW_OPTIONS = 4;

/**
 * The table before a decision, with only its own seat's tiles face up.
 * @param {Record} record
 * @param {Decision} decision
 * @returns {Scene}
 */
function sceneBefore({ match, events }, { event, seat, table }) {
  const scene = events
    .slice(0, event - 1) // events are numbered from 1, with no gap
    .reduce((before, one) => applyEvent(before, one, match), emptyScene(match));
  const hands = scene.hands.map((hand, at) => (at === seat ? table.hand : hand.map(() => null)));
  return { ...scene, hands };
}

/**
 * @param {Record} record
 * @param {Decision} decision
 */
function replayAddress({ match, events }, { deal, event }) {
  const types = events.slice(0, event - 1).map(({ type }) => type);
  const ofDeal = types.slice(types.lastIndexOf("deal_started"));
  const step = ofDeal.filter((type) => type === "played" || type === "drew").length;
  return `/matches/${match.id}/?deal=${deal}&step=${step}#stage`;
}

/** @param {string} text A line must not end at the hyphen of a tile's name. */
const withWholeTiles = (text) =>
  text.split(/(\d+-\d+)/).map((part, index) => (index % 2 ? el("b", {}, part) : part));

/**
 * Each move's chance. Pressing a move lays it on the table, and pressing it again takes it back.
 * @param {Decision} decision
 * @param {Scene} scene
 * @param {Position} position
 */
function optionList({ options, played, grade }, scene, position) {
  const isPlayed = (/** @type {{move: Move}} */ { move }) => isSameMove(move, played);
  const playedFirst = [...options.filter(isPlayed), ...options.filter((one) => !isPlayed(one))];
  const distinct = distinctOptions(playedFirst, scene, position.table.match.rules);
  const ranked = distinct.sort((one, other) => other.chance - one.chance);
  const best = grade === "best" ? played : options[0].move;
  const legal = options.map(({ move }) => move);
  const marks = { best, played };

  /** @type {HTMLElement[]} */
  const buttons = ranked.map((option) => {
    const { move, chance } = option;
    const mark = isSameMove(move, best) ? "best" : isPlayed(option) && "played";
    const notes = [mark === "best" && _("best"), isPlayed(option) && _("played")].filter(Boolean);
    const node = el(
      "button",
      { class: "option", "data-mark": mark, "aria-pressed": "false", "data-repeats": true },
      el("span", {}, nameMove(move, legal), " ", el("small", {}, notes.join(", "))),
      " ",
      el("strong", {}, percent(chance, 1)),
    );
    node.style.setProperty("--chance", `${100 * chance}%`);
    node.addEventListener("click", () => {
      const isTried = node.getAttribute("aria-pressed") === "false";
      for (const one of buttons) one.setAttribute("aria-pressed", `${isTried && one === node}`);
      position.show(scene, marks, isTried ? move : null);
    });
    return node;
  });
  const few = buttons.filter((node, index) => index < FEW_OPTIONS - 1 || node.dataset.mark);
  const list = el("div", { class: "options", role: "group", "aria-label": _("Chance of winning") });
  const showAll = () => {
    fill(list, buttons);
    buttons.find((node) => !few.includes(node))?.focus();
  };
  const more = el("button", { class: "more", onclick: showAll }, _("All the moves"));
  fill(list, buttons.length > FEW_OPTIONS ? [...few, more] : buttons);
  position.show(scene, marks);
  // Marks cannot show which half should have faced outward, so then the better move is laid.
  const isAlike =
    best.action === "play" &&
    played.action === "play" &&
    best.tile === played.tile &&
    best.end === played.end;
  if (isAlike && best.exposes !== played.exposes) {
    buttons.find((node) => node.dataset.mark === "best")?.click();
  }
  return list;
}

/**
 * @param {Record} record
 * @param {Decision} decision
 * @param {AbortSignal} signal
 */
export function drawDecision(record, decision, signal) {
  const { match } = record;
  const position = new Position(match, decision.seat, signal);
  // It is a button, since a crawler would follow a link and so start a match.
  const onclick = () => location.assign(`/play/#retry/${match.id}/${decision.event}`);
  return el(
    "article",
    { class: "decision", "data-grade": decision.grade },
    el("h3", {}, el("span", {}, titleOf(decision)), " ", badge(decision)),
    position.root,
    el(
      "div",
      { class: "why" },
      paragraph(withWholeTiles(decision.text)),
      optionList(decision, sceneBefore(record, decision), position),
      actions(
        el("button", { class: "primary", onclick }, _("Try again from here")),
        link(replayAddress(record, decision), _("See all hands")),
      ),
    ),
  );
}
