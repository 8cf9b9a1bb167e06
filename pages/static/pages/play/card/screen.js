// A fixture of teams: its card is written, sent, checked and confirmed here.
/** @import {Fixture, Screen} from "../../lib/types.js" */
/** @import {Draft, Line, Terms} from "./store.js" */
import { get, getAll, post, Refusal } from "../../lib/api.js";
import { pause } from "../../lib/connection.js";
import { actions, card, column, el, fill, link, paragraph, quiet, update } from "../../lib/dom.js";
import { _ } from "../../lib/words.js";
import { showErrors } from "../forms.js";
import { aboutFixture } from "../lists.js";
import { ask, button, PRIMARY } from "../messages.js";
import { sendQueued, stopSending } from "../queue.js";
import { go, heading } from "../router.js";
import { hasLogin } from "../session.js";
import { aboutDecider, boardList, scoreOf } from "./boards.js";
import { cardEditor, linesOf, squadOf, valuesOf } from "./editor.js";
import * as store from "./store.js";
import { submissionList } from "./submissions.js";

const LOOK_SECONDS = 5;
const EARLY_MS = 2 * 24 * 3600 * 1000;

/**
 * @param {Screen} screen
 * @param {string} id
 */
export async function fixtureScreen({ root, signal }, id) {
  const read = async () => store.cacheFixture(await get(`/fixtures/${id}/`, signal));
  const known = () => store.knownFixtures().find((one) => one.id === id);
  const first = known() ?? store.draftOf(id)?.fixture ?? (await read());
  if (!first.captains) {
    const isToPlay = ["pending", "postponed"].includes(first.outcome); // Home has its buttons.
    return go(first.match ?? (isToPlay ? "" : `league/${first.league}`), { replace: true });
  }
  const terms = store.knownTerms(first.league) ?? (await store.readTerms(first.league, signal));
  const view = new CardView(root, first, terms);
  view.show();
  let seen = { squads: "", version: 0 };
  const look = async () => {
    const now = await read();
    const isCaptain = store.mySide(now) >= 0;
    const squads = JSON.stringify([now.players, now.date, now.starts_at, isCaptain]);
    view.show(now);
    if (squads !== seen.squads) {
      view.terms = await store.readTerms(now.league, signal);
      if (isCaptain && now.entries[1]) view.terms = await store.readFormerPlayers(now, signal);
      view.show();
    }
    if (isCaptain && now.version !== seen.version)
      fill(view.sent, submissionList(await getAll(`/fixtures/${id}/submissions/`, signal)));
    seen = { squads, version: now.version };
  };
  const afterSending = (/** @type {Event} */ event) => {
    const { detail } = /** @type {CustomEvent<Fixture | undefined>} */ (event);
    view.show(detail?.id === id ? detail : known());
    look();
  };
  store.cardEvents.addEventListener("change", afterSending, { signal });
  for (;;) {
    await look();
    await pause(LOOK_SECONDS, signal);
  }
}

class CardView {
  top = el("div");
  theirs = el("div");
  mine = el("div");
  sent = el("div");
  editing = "";

  /**
   * @param {HTMLElement} root
   * @param {Fixture} fixture
   * @param {Terms} terms
   */
  constructor(root, fixture, terms) {
    this.fixture = fixture;
    this.terms = terms;
    fill(root, column(this.top, this.theirs, this.mine, this.sent));
  }

  /** @param {Fixture} [fresh] */
  show(fresh) {
    if (fresh && fresh.version >= this.fixture.version) this.fixture = fresh;
    const { fixture } = this;
    const draft = store.draftOf(fixture.id);
    const canWrite = store.isOpen(fixture) && store.mySide(fixture) >= 0;
    const warning = _("This fixture is still days away. Check that it is the right one.");
    const when = fixture.starts_at ?? fixture.date;
    const isEarly = canWrite && Boolean(when && Date.parse(when) > Date.now() + EARLY_MS);
    update(
      this.top,
      heading(fixture.names.join(" – ")),
      quiet(aboutFixture(fixture)),
      isEarly && el("p", { class: "notice" }, warning),
    );
    update(this.theirs, this.standing(canWrite, draft));
    if (canWrite && !draft?.toSend && (draft || !fixture.card)) return this.edit(draft);
    this.editing = "";
    update(this.mine, draft && this.unsent(draft));
  }

  /**
   * The card that the service has.
   * @param {boolean} canWrite
   * @param {Draft} [draft]
   */
  standing(canWrite, draft) {
    const { disputed_boards, disputed_decider, id, names, sent_by, totals } = this.fixture;
    const boards = store.linesOn(this.fixture);
    const disputed = store.linesOn({ boards: disputed_boards, decider: disputed_decider });
    const decided = aboutDecider(boards, names);
    if (!store.isOpen(this.fixture)) {
      const title = totals
        ? _("The result stands: %(score)s", { score: totals.join(" : ") })
        : _("It is not played");
      const ways = actions(
        link(`/leagues/${this.fixture.league}/`, _("Its table and fixtures"), "button"),
      );
      const why = quiet(_("Only an organiser can change it now."));
      return card(
        title,
        totals && decided ? paragraph(decided) : null,
        why,
        boardList(boards),
        ways,
      );
    }
    const others = !canWrite && [
      paragraph(_("Only the two captains, or an organiser, can send and confirm its card.")),
      !hasLogin() && actions(link(`#login/fixture/${id}`, _("Log in"), "button primary")),
    ];
    if (sent_by === null) return others;
    const isMine = sent_by === store.mySide(this.fixture);
    const facts = { team: names[sent_by], other: names[1 - sent_by], score: scoreOf(boards) };
    const change = button(isMine ? _("Change the card") : _("Send a different card"), () =>
      this.begin(),
    );
    const confirm = !isMine && button(_("Confirm this card"), () => this.confirm(), PRIMARY);
    const rival = draft ? linesOf(draft.values, this.terms) : disputed;
    return card(
      isMine
        ? _("Your card is sent: %(score)s", facts)
        : _("%(team)s sent this card: %(score)s", facts),
      decided ? paragraph(decided) : null,
      paragraph(_("It counts once the captain of %(other)s, or an organiser, confirms it.", facts)),
      disputed_boards.length > 0 &&
        el(
          "p",
          { class: "notice" },
          _("It differs from the card of %(other)s at the marked boards.", facts),
        ),
      boardList(boards, isMine && draft ? [] : rival),
      others || actions(confirm, !draft && change),
    );
  }

  /** @param {Draft} draft */
  unsent(draft) {
    const { id } = this.fixture;
    const squads = [0, 1].map((side) => squadOf(this.fixture, this.terms, side));
    const boards = linesOf(draft.values, this.terms).map((line) => ({
      ...line,
      names: line.players.map((own, side) => own.map((one) => squads[side].get(one) ?? "?")),
    }));
    const takeBack = () => {
      store.saveDraft(id, { ...draft, toSend: undefined });
      stopSending(id);
      this.show();
    };
    if (draft.toSend) {
      const words = _(
        "It is safe on this phone. With no connection, it goes when you next have one and this app is open.",
      );
      const title = _("Sending your card: %(score)s", { score: scoreOf(boards) });
      return card(
        title,
        paragraph(words),
        boardList(boards),
        actions(button(_("Change the card"), takeBack)),
      );
    }
    const why = paragraph(_("If it is the right one, show it to an organiser."));
    return card(
      _("Your own card was not sent"),
      why,
      boardList(boards, store.linesOn(this.fixture)),
      actions(this.discarding()),
    );
  }

  /** @param {Draft} [draft] What is being typed stays as it is, unless the squads have changed. */
  edit(draft) {
    const { fixture, terms } = this;
    const squads = fixture.entries.map((entry, side) => [
      terms.squads[entry],
      terms.former?.[fixture.id]?.[side] ?? [],
    ]);
    const state = JSON.stringify([
      squads,
      terms.takesDecider,
      draft?.faults,
      Boolean(fixture.card),
    ]);
    if (state === this.editing) return;
    this.editing = state;
    /** @type {(values: Draft["values"], toSend?: Line[]) => void} */
    const keep = (values, toSend) => {
      const faults = toSend ? undefined : store.draftOf(fixture.id)?.faults;
      store.saveDraft(fixture.id, { fixture: this.fixture, values, toSend, faults });
    };
    /** @type {typeof keep} */
    const send = (values, lines) => {
      keep(values, lines);
      this.show();
      scrollTo(0, 0);
      sendQueued();
    };
    const editor = cardEditor(
      fixture,
      terms,
      draft?.values ?? {},
      { keep, send },
      this.discarding(),
    );
    fill(this.mine, fixture.card && el("h2", {}, _("Your card")), editor);
    if (draft?.faults?.[0].code === "stale_version") {
      const words = _(
        "Yours was not sent, because another card came first. Confirm that one, or send yours again.",
      );
      this.mine.prepend(el("p", { class: "notice", role: "alert" }, words));
    } else if (draft?.faults) showErrors(editor, new Refusal(draft.faults));
  }

  /** From the card that stands. */
  begin() {
    const { fixture } = this;
    store.saveDraft(fixture.id, { fixture, values: valuesOf(store.linesOn(fixture)) });
    this.show();
    this.mine.scrollIntoView();
  }

  discarding() {
    return button(_("Throw mine away"), async () => {
      const what = _("What you have filled in on this phone is lost.");
      await ask(_("Throw your card away?"), what, _("Throw mine away"));
      store.saveDraft(this.fixture.id);
      this.editing = "";
      this.show();
    });
  }

  async confirm() {
    const { id, version, boards, names } = this.fixture;
    const question = `${names[0]} ${scoreOf(boards)} ${names[1]}`;
    const decided = aboutDecider(store.linesOn(this.fixture), names);
    const what = _("It goes into the table, and then only an organiser can change it.");
    await ask(question, `${decided} ${what}`.trim(), _("Confirm this card"));
    const confirmed = await post(`/fixtures/${id}/confirm/`, { version, as_captain: true });
    store.saveDraft(id);
    this.show(store.cacheFixture(confirmed));
    scrollTo(0, 0);
  }
}
