// Everything that has happened to the user: their matches, and their notices.
/** @import {Screen} from "../lib/types.js" */

import { call, get } from "../lib/api.js";
import { actions, column, el, fill, link, quiet, untitledCard } from "../lib/dom.js";
import { _, language, moment } from "../lib/words.js";
import { labelled, select } from "./forms.js";
import { linkRow, matchRow, pagedList } from "./lists.js";
import { button } from "./messages.js";
import { heading, show } from "./router.js";
import { readMe, session } from "./session.js";

const NOTICES_A_PAGE = 200;

/** @param {{match?: string, fixture?: string, league?: string, competition?: string}} notice */
const routeOf = ({ match, fixture, league, competition }) =>
  match ??
  (fixture
    ? `fixture/${fixture}`
    : league
      ? `league/${league}`
      : competition
        ? `competition/${competition}`
        : "");

const noMatches = () => [_("There are no matches here."), " ", link("#", _("Start one"))];

/**
 * @param {Screen} screen
 * @param {string} [opponent]
 */
export async function matchesScreen({ root, signal }, opponent) {
  if (!session()) {
    const logIn = link("#login/matches", _("Log in"));
    return fill(root, heading(_("My matches")), quiet(noMatches(), " · ", logIn));
  }
  /** @type {[string, string][]} */
  const filters = [
    ["", _("All")],
    ["&status=waiting,playing,unconfirmed", _("Not finished")],
    ["&status=finished", _("Finished")],
    ["&status=finished&rated=true", _("Rated")],
    ["&kind=online", _("Online")],
    ["&kind=sheet", _("Score pad")],
    ["&status=cancelled", _("Cancelled")],
  ];
  const filter = select("filter", filters);
  const until = el("input", { type: "date", min: "1900-01-01", max: "2199-12-31" });
  const box = untitledCard();
  let latest = 0;
  const load = async () => {
    if (!until.validity.valid) return;
    const mine = ++latest;
    const query = [
      filter.value,
      opponent && `&opponent=${opponent}`,
      until.value && `&until=${new Date(`${until.value}T23:59:59`).toISOString()}`,
    ];
    const path = `/matches/?player=me&order=played&limit=30${query.join("")}`;
    const list = await pagedList(path, signal, matchRow, noMatches());
    if (mine === latest) fill(box, list);
  };
  const [rival] = await Promise.all([opponent && get(`/players/${opponent}/`, signal), load()]);
  const title = rival ? _("My matches with %(name)s", { name: rival.name }) : _("My matches");
  const fields = [labelled(_("Show"), filter), labelled(_("Up to the day"), until)];
  fill(root, column(heading(title), el("div", { class: "row", onchange: load }, fields), box));
}

/** @param {Screen} screen */
export async function noticesScreen({ root, signal }) {
  /** @type {{number: number, at: string, text: string, match?: string, fixture?: string, league?: string, competition?: string}[]} */
  const all = [];
  for (let isMore = Boolean(session()); isMore; ) {
    const { notices } = await get(`/me/notices/?after=${all.at(-1)?.number ?? 0}`, signal);
    all.push(...notices);
    isMore = notices.length === NOTICES_A_PAGE;
  }
  const rows = all.reverse().map((one) => linkRow(`#${routeOf(one)}`, one.text, moment(one.at)));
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
