// The user's notices: all of them on their own screen, and a club's unread ones on the home screen.
/** @import {Screen} from "../lib/types.js" */

import { call, get } from "../lib/api.js";
import { pause } from "../lib/connection.js";
import { actions, card, column, el, fill, link, quiet } from "../lib/dom.js";
import { recall, remember } from "../lib/storage.js";
import { _, language, moment } from "../lib/words.js";
import { button } from "./messages.js";
import { heading, show } from "./router.js";
import { readMe, session } from "./session.js";

/**
 * @typedef {object} Notice
 * @property {number} number
 * @property {string} type
 * @property {string} at
 * @property {string} text
 * @property {string | null} match
 * @property {string | null} fixture
 * @property {string | null} league
 * @property {string | null} competition
 */

const NOTICES_A_PAGE = 200;
const NEWS_IN_VIEW = 3;
const LOOK_SECONDS = 60;

/** The number of the last notice that this user has read on this device. */
function lastRead() {
  const mark = recall("notices-read");
  return mark && mark.player === session()?.id ? mark.number : 0;
}

/** @param {Notice | undefined} notice It and all before it have been read. */
function markRead(notice) {
  if (notice) remember("notices-read", { player: session()?.id, number: notice.number });
}

/**
 * @param {number} after
 * @param {AbortSignal} signal
 */
async function noticesAfter(after, signal) {
  /** @type {Notice[]} */
  const all = [];
  for (let isMore = Boolean(session()); isMore; ) {
    const { notices } = await get(`/me/notices/?after=${all.at(-1)?.number ?? after}`, signal);
    all.push(...notices);
    isMore = notices.length === NOTICES_A_PAGE;
  }
  return all;
}

/** @param {Notice} notice One about a club, or about a league that is gone, leads nowhere. */
function noticeRow({ text, at, match, fixture, league, competition }) {
  const place =
    match ||
    (fixture && `fixture/${fixture}`) ||
    (league && `league/${league}`) ||
    (competition && `competition/${competition}`);
  const words = el("span", {}, text, el("small", {}, moment(at)));
  const opens = el("span", { class: "aside", "aria-hidden": "true" }, "›");
  const row = place
    ? el("a", { href: `#${place}` }, words, opens)
    : el("div", { class: "plain" }, words);
  return el("li", { class: "told" }, row);
}

/** @param {Notice} notice The home screen has lists of its own for matches and for cards. */
const isNews = ({ type }) => type === "league" || type === "fixture";

/**
 * Shows what a club has done that affects the user, until they have read it.
 * @param {HTMLElement} box
 * @param {AbortSignal} signal
 */
export async function watchNews(box, signal) {
  /** @type {Notice[]} */
  let unread = [];
  const dismiss = () => {
    markRead(unread.at(-1));
    unread = [];
    draw();
  };
  const draw = () => {
    const news = unread.filter(isNews).reverse();
    const list = el("ul", { class: "rows" }, news.slice(0, NEWS_IN_VIEW).map(noticeRow));
    const more = _("All the news: %(count)s", { count: news.length });
    const ways = actions(
      button(_("Mark as read"), dismiss),
      news.length > NEWS_IN_VIEW && link("#notices", more, "button"),
    );
    fill(box, news.length > 0 && card(_("News"), list, ways));
  };
  for (;;) {
    const fresh = await noticesAfter(unread.at(-1)?.number ?? lastRead(), signal);
    unread.push(...fresh);
    if (!unread.some(isNews)) dismiss();
    else if (fresh.some(isNews)) draw();
    await pause(LOOK_SECONDS, signal);
  }
}

/** @param {Screen} screen */
export async function noticesScreen({ root, signal }) {
  const all = await noticesAfter(0, signal);
  markRead(all.at(-1));
  const rows = all.reverse().map(noticeRow);
  const list = rows.length
    ? el("ul", { class: "rows card" }, rows)
    : quiet(_("Invitations, results and fixtures of the last 30 days appear here."));
  const useThisLanguage = async () => {
    await call("PATCH", "/me/", { language }, { signal });
    show();
  };
  const isOther = rows.length > 0 && (await readMe(signal)).language !== language;
  const offer = isOther && actions(button(_("Get my notices in this language"), useThisLanguage));
  fill(root, column(heading(_("Notices")), offer, list));
}
