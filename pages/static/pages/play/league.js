// A league or a competition, as one of its players needs it: signing up, and its news.
/** @import {Opening, Screen} from "../lib/types.js" */
import { call, get, post } from "../lib/api.js";
import { actions, card, column, el, fill, link, paragraph, quiet } from "../lib/dom.js";
import { _, day } from "../lib/words.js";
import { form, validationError } from "./forms.js";
import { linkRow, pagedList } from "./lists.js";
import { ask, button } from "./messages.js";
import { Picker } from "./picker.js";
import { heading, show } from "./router.js";
import { hasLogin } from "./session.js";

/** @param {Opening} opening */
function standing({ signup }) {
  if (!signup) return _("Open for signing up");
  if (signup.withdrawn) return _("You have been withdrawn");
  if (signup.status === "entered") return _("You are entered");
  return signup.position
    ? _("You are number %(position)s on the waiting list", { position: signup.position })
    : _("You wait for your partner to sign up");
}

/** @param {Opening} opening */
export const openingRow = (opening) =>
  linkRow(
    opening.league ? `#league/${opening.league}` : `#competition/${opening.competition}`,
    opening.name,
    standing(opening),
  );

/**
 * @param {Screen} screen
 * @param {string} kind "league" or "competition".
 * @param {string} id
 */
export async function leagueScreen({ root, signal }, kind, id) {
  const path = `/${kind}s/${id}/`;
  const subject = await get(path, signal);
  const hasBegun =
    subject.leagues?.length ?? (await get(`${path}rounds/?limit=1`, signal)).results.length;
  const isOpen = subject.signup !== "closed" && subject.status !== "closed" && !hasBegun;
  const row = (/** @type {{text: string, created_at: string}} */ { text, created_at }) =>
    el("li", {}, el("p", { class: "as-typed" }, el("small", {}, day(created_at)), text));
  const news =
    kind === "league" &&
    (await pagedList(`${path}announcements/?limit=5`, signal, row, _("Nothing yet.")));
  fill(
    root,
    column(
      heading(subject.name),
      subject.notes && el("p", { class: "as-typed" }, subject.notes),
      isOpen
        ? await signingUp(path, subject, signal)
        : subject.signup !== "closed" && quiet(_("Signing up is over.")),
      news && card(_("News"), news),
      actions(link(path, _("Its table and fixtures"), "button")),
    ),
  );
}

/**
 * @param {string} path
 * @param {{id: string, signup: string, pairs: boolean}} subject
 * @param {AbortSignal} signal
 */
async function signingUp(path, subject, signal) {
  const title = _("Sign up to play");
  if (!hasLogin()) {
    const here = location.hash.slice(1);
    const ways = [
      link(`#signup/${here}`, _("Sign up"), "button primary"),
      link(`#login/${here}`, _("Log in"), "button"),
    ];
    return card(title, paragraph(_("You need a login for this.")), actions(ways));
  }
  /** @type {Opening[]} */
  const mine = (await get("/me/signups/", signal)).results;
  const opening = mine.find(({ league, competition }) => (league ?? competition) === subject.id);
  if (opening?.signup?.withdrawn) {
    return card(standing(opening), paragraph(_("To come back, ask an organiser.")));
  }
  if (opening?.signup) {
    const leave = async () => {
      await ask(
        _("Take your name off?"),
        _("Your place goes to whoever is waiting."),
        _("Take my name off"),
      );
      await call("DELETE", `${path}signup/`, undefined, { signal });
      show();
    };
    const { partner } = opening.signup;
    const pair =
      partner &&
      paragraph(_("Your partner"), ": ", (await get(`/players/${partner}/`, signal)).name);
    return card(standing(opening), pair, actions(button(_("Take my name off"), leave)));
  }
  const hint = _("They must sign up too, and name you.");
  const field = { name: "partner", label: _("Your partner"), hint, needsAccount: true };
  const picker = subject.pairs ? new Picker(field, signal) : null;
  const join = async () => {
    if (picker && !picker.player)
      throw validationError("partner", _("Choose a player from the list."));
    await post(`${path}signup/`, { partner: picker?.player?.id }, signal);
    show();
  };
  const joins =
    !opening && subject.signup === "anyone" && quiet(_("You also become a member of its club."));
  return card(title, form([joins, picker?.root], _("Put my name down"), join));
}
