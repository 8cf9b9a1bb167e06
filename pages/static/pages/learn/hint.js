// A hint: the best move is marked on the table, and the panel says why.
/** @import {Move} from "../lib/types.js" */
/** @import {Table} from "../table/table.js" */
import { get, isRefusal } from "../lib/api.js";
import { el, paragraph } from "../lib/dom.js";
import { usesKeyboard } from "../lib/taps.js";
import { _ } from "../lib/words.js";
import { distinctOptions, markMoves, nameMove } from "../play/position.js";
import { bar, percent } from "./bars.js";

const MOVES_LISTED = 3;

/** @typedef {{move: Move, chance: number}} Option */
/** @typedef {{status: string, version: number, options: Option[], text: string}} Hint */

/**
 * @param {string} id
 * @param {AbortSignal} signal
 * @returns {Promise<Hint | null>} Null if the match has moved on.
 */
async function readHint(id, signal) {
  try {
    for (;;) {
      const hint = await get(`/matches/${id}/hint/?wait=10`, signal);
      if (hint.status !== "pending") return hint;
    }
  } catch (error) {
    if (isRefusal(error, "not_your_turn", "match_not_playing")) return null;
    throw error;
  }
}

/**
 * Resolves to whether a hint is now on the table.
 * @param {Table} table
 * @param {Move[]} moves
 * @param {number} version
 * @param {AbortSignal} signal It is aborted when the position changes.
 */
export async function showHint(table, moves, version, signal) {
  if (signal.aborted) return false;
  const { scene, match } = table;
  /** @type {(best: Move | null, words: string, list?: HTMLElement) => boolean} */
  const tell = (best, words, list) => {
    table.setPanel(el("p", { class: "hint" }, words), list);
    table.log.append(paragraph(words));
    markMoves(table, { best });
    signal.addEventListener("abort", () => markMoves(table));
    const marked = table.root.querySelector(".table-bottom [data-mark]");
    if (usesKeyboard && marked instanceof HTMLElement) marked.focus();
    return best !== null;
  };
  // A forced move needs no thought, so the match does not count it as a hint.
  const legal = moves.map((move) => ({ move }));
  if (distinctOptions(legal, scene, match.rules).length === 1) {
    const move = nameMove(moves[0], [moves[0]]);
    return tell(moves[0], _("There is only one move: %(move)s.", { move }));
  }
  const hint = await readHint(match.id, signal);
  if (signal.aborted || hint?.version !== version) return false;
  if (hint.status !== "ready") return tell(null, _("The hint could not be worked out. Ask again."));
  const options = distinctOptions(hint.options, scene, match.rules);
  const named = options.map(({ move }) => move);
  const rows = options
    .slice(0, MOVES_LISTED)
    .map(({ move, chance }) => el("li", {}, bar(nameMove(move, named), percent(chance), chance)));
  const title = el("small", {}, _("Chance of winning the match"));
  return tell(named[0], hint.text, el("div", {}, title, el("ol", { class: "bars" }, rows)));
}
