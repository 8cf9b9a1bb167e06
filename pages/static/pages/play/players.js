// Other people: finding them, and playing, following, blocking or reporting one.
/** @import {Player, Screen} from "../lib/types.js" */

import { call, get, getAll, post } from "../lib/api.js";
import {
  actions,
  card,
  column,
  el,
  fill,
  joinWithDots,
  link,
  paragraph,
  quiet,
  untitledCard,
} from "../lib/dom.js";
import { _, wording } from "../lib/words.js";
import { saveDraft } from "./drafts.js";
import { form, labelled, select } from "./forms.js";
import { aboutPlayer, linkRow, pagedList, playerRow } from "./lists.js";
import { announce, backButton, button, openDialog } from "./messages.js";
import { searchAsTyped } from "./picker.js";
import { heading } from "./router.js";
import { ensureSession, session } from "./session.js";

/** @param {Screen} screen */
export async function playersScreen({ root, signal }) {
  const box = el("input", { type: "search", autocomplete: "off", maxlength: 150 });
  const found = el("div", { "aria-live": "polite" });
  searchAsTyped(box, signal, async (text, latest) => {
    const path = `/players/?limit=10&search=${encodeURIComponent(text)}`;
    fill(found, text && (await pagedList(path, latest, playerRow, _("Nobody has such a name."))));
  });
  const search = untitledCard(labelled(_("Find a player by name or username"), box), found);
  const page = column(heading(_("Players")), search);
  fill(root, page);
  if (!session()) return;

  const ranked = (/** @type {Player & {player: string}} */ row) =>
    linkRow(`#player/${row.player}`, `${row.rank}. ${row.name}`, "", row.rating);
  const [follows, board, clubs] = await Promise.all([
    pagedList(
      "/me/follows/?limit=20",
      signal,
      playerRow,
      _("Find a player above, and tap Follow."),
    ),
    pagedList("/leaderboard/?following=true&limit=20", signal, ranked, ""),
    getAll("/me/clubs/", signal),
  ]);
  page.append(card(_("Those I follow"), follows));
  if (board.querySelector("li + li")) page.append(card(_("Our leaderboard"), board));
  // The public leaderboard leaves out a club's private members, whom its own people see here.
  for (const { slug, name } of clubs) {
    const path = `/leaderboard/?club=${slug}&limit=20`;
    const ifEmpty = _("No member has a rated match yet.");
    const rows = await pagedList(path, signal, ranked, ifEmpty);
    page.append(card(_("Leaderboard of %(club)s", { club: name }), rows));
  }
}

/**
 * A button that makes the relation, and then undoes it.
 * @param {"follows" | "blocks"} kind
 * @param {Player} player
 * @param {AbortSignal} signal
 */
export async function relationButton(kind, player, signal) {
  /** @type {Player[]} */
  const all = session() ? await getAll(`/me/${kind}/`, signal) : [];
  let isOn = all.some(({ id }) => id === player.id);
  const { name } = player;
  const [labels, outcomes] = {
    follows: [
      [_("Follow"), _("Stop following")],
      [_("You no longer follow %(name)s.", { name }), _("You follow %(name)s.", { name })],
    ],
    blocks: [
      [_("Block"), _("Unblock")],
      [
        _("%(name)s is unblocked.", { name }),
        _("%(name)s is blocked: you cannot invite each other, or meet in a quick match.", { name }),
      ],
    ],
  }[kind];
  const node = button(labels[+isOn], async () => {
    await ensureSession();
    await call(isOn ? "DELETE" : "PUT", `/me/${kind}/${player.id}/`, undefined, { signal });
    isOn = !isOn;
    node.replaceChildren(labels[+isOn]);
    announce(outcomes[+isOn]);
  });
  return node;
}

/**
 * @param {Player} player
 * @param {string | undefined} match
 * @param {AbortSignal} signal
 */
function report(player, match, signal) {
  const fields = [
    labelled(_("For what"), select("reason", Object.entries(wording.lists.reports))),
    labelled(
      _("What happened"),
      el("textarea", { name: "text", rows: 4 }),
      _("The player is not told who reported them."),
    ),
  ];
  const send = async (/** @type {Record<string, string>} */ values) => {
    await ensureSession();
    await post("/reports/", { ...values, player: player.id, match }, signal);
    forgetDraft();
    dialog.close();
    announce(_("Your report is sent. Thank you."));
  };
  const node = form(fields, _("Send the report"), send, backButton());
  /** @type {() => void} */
  const forgetDraft = saveDraft(node, `report ${player.id}`);
  /** @type {HTMLDialogElement} */
  const dialog = openDialog(_("Report %(name)s", { name: player.name }), node);
}

/**
 * @param {Screen} screen
 * @param {string} id
 * @param {string} [match] Where the user met them, for a report.
 */
export async function playerScreen({ root, signal }, id, match) {
  /** @type {Player} */
  const player = await get(`/players/${id}/`, signal);
  const me = session()?.id;
  const facts = joinWithDots([
    aboutPlayer(player),
    player.rank !== null && _("place %(place)s", { place: player.rank }),
    player.matches > 0 &&
      _("wins: %(wins)s of %(matches)s", { wins: player.wins, matches: player.matches }),
  ]);
  /** @type {HTMLElement[]} */
  const parts = [
    heading(player.name),
    player.public
      ? quiet(facts, facts && " · ", link(`/players/${player.id}/`, _("Public page")))
      : quiet(facts),
  ];
  if (player.id === me) parts.push(actions(link("#account", _("Account"), "button")));
  else if (!player.deleted) {
    const [follow, block, record] = await Promise.all([
      relationButton("follows", player, signal),
      relationButton("blocks", player, signal),
      me && get(`/players/${me}/versus/${player.id}/`, signal),
    ]);
    const isOnline = Boolean(player.username || player.anonymous);
    parts.push(
      card(
        _("Play"),
        record?.matches > 0 &&
          paragraph(
            _(
              "Your rated matches together: won %(ahead)s, lost %(behind)s, level %(level)s.",
              record,
            ),
          ),
        !isOnline && quiet(_("This player has no account, and so plays only with real tiles.")),
        actions(
          isOnline && link(`#new/friend/${player.id}`, _("Invite to a match"), "button primary"),
          link(`#new/pad/${player.id}`, _("Keep the score"), "button"),
          me && link(`#matches/${player.id}`, _("Our matches"), "button"),
        ),
      ),
      actions(
        follow,
        block,
        button(_("Report"), () => report(player, match, signal)),
      ),
    );
  }
  if (match) parts.push(paragraph(link(`#${match}`, _("Back to the match"))));
  fill(root, column(parts));
}
