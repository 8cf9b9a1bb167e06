// A captain's cards, and what they need, are kept on the device: a pub may have no signal.
/** @import {Fault} from "../../lib/api.js" */
/** @import {Board, Fixture} from "../../lib/types.js" */
import { call, get, getAll, isRefusal, Refusal } from "../../lib/api.js";
import { askToPersist, recall, remember } from "../../lib/storage.js";
import { jobSources } from "../queue.js";
import { session } from "../session.js";

/**
 * @typedef {object} Draft
 * @property {string} by
 * @property {Fixture} fixture As its writer last saw it.
 * @property {Record<string, string>} values Of the form.
 * @property {Line[]} [toSend]
 * @property {Fault[]} [faults] Why it was refused.
 */
/** @typedef {Pick<Board, "players" | "totals" | "winner" | "absent"> & {isDecider?: boolean}} Line */
/**
 * @typedef {object} Terms
 * @property {number[]} sizes
 * @property {number} target
 * @property {boolean} [takesDecider]
 * @property {Record<string, [string, string][]>} squads By entry: each player's id and name.
 * @property {Record<string, [string, string][][]>} [former] By fixture and then by side: those who
 *   have left the squad, but can be named on that card.
 */

/** Sends "change" when a card has been refused, or sent: then with its fixture. */
export const cardEvents = new EventTarget();

/** @returns {Record<string, Draft>} */
const stored = () => recall("cards") ?? {};
export const drafts = () => Object.values(stored()).filter(({ by }) => by === session()?.id);
/** @param {string} id */
export const draftOf = (id) => drafts().find(({ fixture }) => fixture.id === id);

/**
 * @param {string} id
 * @param {Omit<Draft, "by">} [draft] None forgets it.
 */
export function saveDraft(id, draft) {
  if (draft) askToPersist();
  remember("cards", { ...stored(), [id]: draft && { by: session()?.id, ...draft } });
}

/** @returns {Fixture[]} As they were last read. */
export const knownFixtures = () => recall("fixtures") ?? [];

/** @param {Fixture} fixture */
export function cacheFixture(fixture) {
  const others = knownFixtures().filter(({ id }) => id !== fixture.id);
  remember("fixtures", isOpen(fixture) && mySide(fixture) >= 0 ? [...others, fixture] : others);
  return fixture;
}

/** @param {Fixture} fixture */
export const isOpen = ({ outcome }) => outcome === "pending" || outcome === "postponed";

/** @param {Fixture} fixture The one that the user captains, or -1. */
export const mySide = ({ captains }) => captains?.indexOf(session()?.id ?? "") ?? -1;

/**
 * @param {string} league
 * @returns {Terms | undefined}
 */
export const knownTerms = (league) => recall("teams")?.[league];

/**
 * @param {string} id
 * @param {AbortSignal} signal
 * @returns {Promise<Terms>}
 */
export async function readTerms(id, signal) {
  const path = `/leagues/${id}/`;
  const [league, entries] = await Promise.all([
    get(path, signal),
    getAll(`${path}entries/`, signal),
  ]);
  /** @param {{id: string, players: string[], names: string[]}} entry */
  const squad = ({ id, players, names }) => [id, players.map((one, at) => [one, names[at]])];
  return changeTerms(id, {
    sizes: league.boards,
    target: league.rules.target,
    takesDecider: league.takes_decider,
    squads: Object.fromEntries(entries.map(squad)),
  });
}

/**
 * @param {Fixture} fixture The user captains one of its teams.
 * @param {AbortSignal} signal
 */
export async function readFormerPlayers({ id, league }, signal) {
  /** @type {{squads: {id: string, name: string, has_left: boolean}[][]}} */
  const { squads } = await get(`/fixtures/${id}/squads/`, signal);
  /** @type {[string, string][][]} */
  const left = squads.map((own) =>
    own.filter((one) => one.has_left).map((one) => [one.id, one.name]),
  );
  return changeTerms(league, { former: { ...knownTerms(league)?.former, [id]: left } });
}

/**
 * @param {string} league
 * @param {Partial<Terms>} changes
 */
function changeTerms(league, changes) {
  const terms = /** @type {Terms} */ ({ ...knownTerms(league), ...changes });
  remember("teams", { ...recall("teams"), [league]: terms });
  return terms;
}

/**
 * Stores the user's fixtures and their leagues' squads, so that a card can be filled in offline.
 * @param {Fixture[]} fixtures All of the user's.
 * @param {AbortSignal} signal
 */
export function cacheFixturesForOffline(fixtures, signal) {
  const own = fixtures.filter((fixture) => mySide(fixture) >= 0);
  remember("fixtures", own);
  for (const league of new Set(own.map((one) => one.league))) readTerms(league, signal);
}

/**
 * Returns a card's boards, and then its decider if it has one.
 * @param {{boards: Board[], decider: Board | null}} card
 * @returns {(Board & Line)[]}
 */
export const linesOn = ({ boards, decider }) =>
  decider ? [...boards, { ...decider, isDecider: true }] : boards;

/** @param {Line} line Two lines that say the same have the same key. */
export const lineKey = ({ players, totals, winner, absent }) =>
  JSON.stringify([players.map((side) => [...side].sort()), totals, winner, absent]);

jobSources.push(() =>
  drafts()
    .filter((draft) => draft.toSend)
    .map((draft) => ({ key: draft.fixture.id, send: (signal) => sendCard(draft, signal) })),
);

/**
 * It tries until it is answered.
 * @param {Draft} draft
 * @param {AbortSignal} signal
 */
async function sendCard(draft, signal) {
  const { id } = draft.fixture;
  let detail;
  try {
    detail = cacheFixture(await put(draft.fixture, draft.toSend ?? [], signal));
    saveDraft(id);
  } catch (error) {
    if (error instanceof Refusal)
      saveDraft(id, { ...draft, toSend: undefined, faults: error.faults });
    else if (!signal.aborted) throw error;
  } finally {
    cardEvents.dispatchEvent(new CustomEvent("change", { detail }));
  }
}

/**
 * It never disputes a card that its writer has not seen.
 * @param {Fixture} fixture
 * @param {Line[]} lines
 * @param {AbortSignal} signal
 * @returns {Promise<Fixture>}
 */
async function put(fixture, lines, signal) {
  const path = `/fixtures/${fixture.id}/`;
  const boards = lines.map(({ isDecider, ...board }) => board);
  const decider = lines.at(-1)?.isDecider ? boards.pop() : undefined;
  const body = { version: fixture.version, as_captain: true, boards, decider };
  try {
    return await call("PUT", `${path}card/`, body, { signal });
  } catch (error) {
    if (!isRefusal(error, "stale_version", "fixture_settled")) throw error;
    const now = cacheFixture(await get(path, signal));
    const isSame = linesOn(now).map(lineKey).join() === lines.map(lineKey).join();
    if (isSame && (!isOpen(now) || now.sent_by === mySide(now))) return now;
    if (isOpen(now) && (isSame || !now.card)) return put(now, lines, signal);
    throw error;
  }
}
