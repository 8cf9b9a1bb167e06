// The line and my hand. The service says what is legal; nothing here knows the rules of play.
import { $, action, make, say, show, tile, words } from "./dom.js";

const halvesOf = (text) => text.split("-").map(Number);

function endLabel({ end, shows, any_tile: free }, rules) {
  const fitting = shows.map((half) => rules.tile_set + 1 - half).filter((half) => half <= rules.tile_set);
  const needs = free ? words.anyTile : fitting.length ? say(words.needsHalf, { halves: fitting.join(" / ") }) : words.onlyMatador;
  return make("span", {}, `${words.end[end]}: ${needs}`);
}

/** Plays that leave the same ends open, mirrored or not, are no choice. */
function distinct(plays, { table, rules }) {
  const leaves = (play) => {
    if (!table.ends.length && rules.ends === 2) return "the lead";
    const crosswise = rules.after_matador === "either_half" ? [...new Set(halvesOf(play.tile))] : [];
    const others = table.ends.filter(({ end }) => end !== play.end).map(({ shows }) => String(shows));
    return [String(play.exposes ?? crosswise), ...others].sort().join("|");
  };
  return [...new Map(plays.map((play) => [leaves(play), play])).values()];
}

function ask(plays, move) {
  const label = ({ end, exposes }) => words.end[end] + (exposes === null ? "" : `, ${say(words.leaving, { half: exposes })}`);
  $("choices").replaceChildren(...plays.map((play) => make("button", { className: "primary", onclick: action(() => move(play)) }, label(play))));
  $("choices").firstChild.focus();
}

function handButton(text, match, move) {
  const plays = distinct(match.table.legal_moves.filter((play) => play.tile === text), match);
  const button = make("button", { disabled: !plays.length }, tile(halvesOf(text)));
  button.onclick = action(() => {
    for (const other of $("hand").children) other.classList.toggle("chosen", other === button);
    return plays.length > 1 ? ask(plays, move) : move(plays[0]);
  });
  return button;
}

export function drawTable(match, move) {
  const { table, rules } = match;
  const focused = document.activeElement;
  const followFocus = focused === document.body || focused === $("status") || $("table").contains(focused) || focused.hidden;
  $("ends").replaceChildren(...table.ends.map((end) => endLabel(end, rules)));
  $("line").replaceChildren(...table.line.map((laid) => (laid.left === null ? tile(halvesOf(laid.tile), true) : tile([laid.left, laid.right]))));
  $("boneyard").textContent = table.boneyard;
  $("hand").replaceChildren(...(table.hand ?? []).map((text) => handButton(text, match, move)));
  $("choices").replaceChildren();
  show({ draw: table.legal_moves.some((legal) => legal.action === "draw") });
  $("draw").onclick = action(() => move({ action: "draw" }));
  if (followFocus) ($("table").querySelector("button:enabled:not([hidden])") ?? $("status")).focus({ preventScroll: true });
}
