// The end of a match: who won, the change of rating, and a rematch.
/** @import {Match} from "../lib/types.js" */
/** @import {Table} from "../table/table.js" */
import { get, post } from "../lib/api.js";
import { dotted, el, fill, link } from "../lib/dom.js";
import { followAgenda } from "../lib/following.js";
import { sideName } from "../lib/seats.js";
import { usesKeyboard } from "../lib/taps.js";
import { _ } from "../lib/words.js";
import { whoScores } from "../table/story.js";
import { outcomeOf, scoreOf, whyItStopped } from "./lists.js";
import { announce, button, PRIMARY } from "./messages.js";
import { go } from "./router.js";
import { hasLogin } from "./session.js";

/** @param {Match} match */
export function ratingChange({ seats, my_seat }) {
  const { rating_before: before, rating_after: after } = seats[my_seat ?? 0];
  if (my_seat === null || before === null || after === null) return null;
  const change = after < before ? `−${before - after}` : `+${after - before}`;
  return _("Your rating: %(before)s → %(after)s (%(change)s)", { before, after, change });
}

/**
 * @param {Match} match
 * @param {AbortSignal} signal
 */
export function rematchButton(match, signal) {
  if (match.in_league || match.club || match.my_seat === null) return null;
  const again = async () => go((await post(`/matches/${match.id}/rematch/`, {}, signal)).id);
  return button(_("Rematch"), again, PRIMARY);
}

/** @param {Match} match */
function verdict(match) {
  if (match.status === "cancelled")
    return _("Cancelled: %(reason)s", { reason: whyItStopped(match) });
  const first = match.seats.filter((seat) => seat.place === 1).map((seat) => seat.seat);
  const who =
    match.my_seat === null
      ? _("First: %(names)s", { names: sideName(match, first) })
      : outcomeOf(match);
  return `${who}, ${scoreOf(match)}`;
}

/**
 * @param {Table} table
 * @param {Match} match
 * @param {AbortSignal} signal
 */
export function showEnding(table, match, signal) {
  const { result } = table.scene;
  const rematch = rematchButton(match, signal);
  const isCutShort = match.status === "finished" && match.finish_reason !== "target";
  const how = isCutShort ? _("How it ended: %(reason)s.", { reason: whyItStopped(match) }) : null;
  const rating =
    ratingChange(match) ?? (match.status === "finished" && !match.rated && _("Unrated"));
  const title = el("h2", {}, verdict(match));
  table.setPanel(
    title,
    el(
      "p",
      { class: "rating" },
      dotted([how, rating]),
      rematch && !hasLogin() && [" · ", link("#signup", _("Add a login"))],
    ),
    result && el("p", {}, whoScores(result, match)),
  );
  const replay = link(`/matches/${match.id}/`, _("Replay"), "button");
  fill(table.steps, rematch, replay, link("#", _("Home"), "button"));
  table.say("");
  table.log.append(el("p", {}, dotted([title.textContent, how, rating])));
  if (usesKeyboard) table.panel.focus({ preventScroll: true });
  if (!rematch || match.seats.filter((seat) => seat.player).length < 2) return;
  followAgenda(signal, async (duties) => {
    if (!duties.some((duty) => duty.needs === "join")) return rematch.replaceChildren(_("Rematch"));
    const { rematch: id } = await get(`/matches/${match.id}/`, signal);
    if (!duties.some((duty) => duty.match === id && duty.needs === "join")) return;
    rematch.replaceChildren(_("Accept the rematch"));
    announce(_("You are invited to a rematch."));
  });
}
