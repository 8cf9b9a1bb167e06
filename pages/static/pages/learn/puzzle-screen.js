// Today's puzzle in the app. A newcomer's answer makes an anonymous account, which has the streak.
/** @import {Move, Screen} from "../lib/types.js" */
/** @import {Puzzle} from "./puzzle.js" */
import { get, post } from "../lib/api.js";
import { actions, fill, link, quiet, untitledCard } from "../lib/dom.js";
import { recall, remember } from "../lib/storage.js";
import { _, day } from "../lib/words.js";
import { heading } from "../play/router.js";
import { ensureSession } from "../play/session.js";
import { PuzzleView } from "./puzzle.js";

/** @param {Screen} screen */
export async function puzzleScreen({ root, signal }) {
  /** @type {Puzzle} */
  const puzzle = await get("/puzzles/today/", signal);
  const send = async (/** @type {Move} */ move) => {
    await ensureSession();
    return post(`/puzzles/${puzzle.id}/answer/`, move, signal);
  };
  // An answer that was given on the front page with no account is the first, so it counts.
  const earlier = recall("puzzle");
  if (earlier?.id === puzzle.id) puzzle.answer ??= await send(earlier.move);
  remember("puzzle", null);
  const onward = actions(
    link("#new/bot", _("Play a bot"), "button primary"),
    link("#progress", _("My progress"), "button"),
  );
  const view = new PuzzleView(puzzle, { signal, send, level: "h2", onward });
  const date = quiet(day(puzzle.day, { month: "long" }));
  fill(root, heading(_("Today’s puzzle")), date, untitledCard(view.root));
}
