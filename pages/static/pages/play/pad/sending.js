// Sending a sheet's changes in order. Every request here is safe to repeat.
/** @import {Match, Rules} from "../../lib/types.js" */
/** @import {Change} from "./scoring.js" */
/** @import {Order, Pad} from "./store.js" */
import {
  call,
  get,
  isRefusal,
  post,
  Refusal,
  randomId,
  secondsUntil,
  serviceTime,
} from "../../lib/api.js";
import { _ } from "../../lib/words.js";
import { explain } from "../messages.js";
import { jobSources, sendQueued } from "../queue.js";
import { ensureSession, session } from "../session.js";
import { isSameScore, scoreDeal } from "./scoring.js";
import { cacheMatch, changePad, savePad, unsentPads } from "./store.js";

const LATE_SECONDS = 600; // a sheet that is sent later than this is dated when it was written

class Clash extends Error {}

jobSources.push(() =>
  unsentPads()
    .filter((pad) => !pad.problem)
    .map((pad) => ({ key: pad.key, send: () => sendNext(pad) })),
);

/**
 * @param {Order} order
 * @param {Rules} rules All of them, where the order has those that were chosen.
 * @returns {string} Its place in the app.
 */
export function createPad(order, rules) {
  const key = randomId();
  const owner = session()?.id ?? null;
  const seats = [{ player: owner, name: order.myName || _("Me") }, ...order.others].map(
    (who, seat) => ({ ...who, seat, joined: true, total: 0 }),
  );
  const draft = { kind: "sheet", status: "playing", version: 0, my_seat: 0, turn_seconds: null };
  const match = /** @type {any} */ ({ ...draft, rules, seats, rated: order.rated, deals: [] });
  savePad({ key, owner, order, match, changes: [], problem: null, writtenAt: serviceTime() });
  sendQueued();
  return `pad/${key}`;
}

/**
 * @param {string} key
 * @param {Change} change
 */
export function write(key, change) {
  changePad(key, (pad) => {
    pad.changes.push(change);
    pad.writtenAt = serviceTime();
  });
  sendQueued();
}

/**
 * Goes on after a problem, with the sheet as its writer has decided.
 * @param {string} key
 * @param {(pad: Pad) => unknown} decide
 */
export function resolve(key, decide) {
  changePad(key, (pad) => {
    decide(pad);
    pad.problem = null;
  });
  sendQueued();
}

/** @param {Pad} pad */
async function sendNext(pad) {
  try {
    await (pad.order ? create(pad, pad.order) : sendFirst(pad));
  } catch (error) {
    if (!(error instanceof Refusal || error instanceof Clash)) throw error;
    const words = error instanceof Refusal ? explain(error.faults[0]) : "";
    const problem = { isClash: error instanceof Clash, words };
    changePad(pad.key, (now) => Object.assign(now, { problem }));
  }
}

/**
 * @param {Pad} pad
 * @param {Order} order
 */
async function create({ key, writtenAt }, { myName, others, rules, rated }) {
  const owner = await ensureSession(myName);
  const seats = [
    { player: owner },
    ...others.map(({ player, name }) => (player ? { player } : { name })),
  ];
  // The try is given up from time to time, so that its date is worked out afresh.
  const trying = AbortSignal.timeout(LATE_SECONDS * 500);
  const played_at = -secondsUntil(writtenAt) > LATE_SECONDS ? writtenAt : null;
  const body = { kind: "sheet", client_id: key, seats, rules, rated, played_at };
  try {
    const match = await post("/matches/", body, trying);
    changePad(key, (pad) => Object.assign(pad, { owner, match, order: null }));
  } catch (error) {
    if (!trying.aborted) throw error;
  }
}

/** @param {Pad} pad */
async function sendFirst({ key, match, changes: [change] }) {
  /** @type {Match} */
  let answer;
  try {
    answer = (await request(match, change)) ?? match;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    // Somebody else may have written. Then the change is judged again, against what they wrote.
    const fresh = await get(`/matches/${match.id}/`);
    cacheMatch(fresh);
    if (fresh.version > match.version) return;
    throw isRefusal(error, "stale_version") ? new Clash() : error;
  }
  changePad(key, (pad) => {
    // Another tab may have sent it too.
    if (JSON.stringify(pad.changes[0]) === JSON.stringify(change)) pad.changes.shift();
    if (answer.version >= pad.match.version) pad.match = answer;
  });
}

/**
 * @param {Match} match
 * @param {Change} change
 * @returns {Promise<Match> | null} Null if the sheet says so already.
 */
function request({ id, version, rules, deals, seats, finish_reason }, change) {
  const path = `/matches/${id}/`;
  if (change.type === "result") {
    const { stopped, totals, was } = change;
    const now = seats.map((seat) => seat.total);
    const isSame = !totals || `${now.slice(0, totals.length)}` === `${totals}`;
    if (isSame && stopped === (finish_reason === "stopped") && (finish_reason || !totals))
      return null;
    if (was && `${was}` !== `${now}`) throw new Clash();
    return call("PUT", `${path}result/`, { version, stopped, totals });
  }
  const { number } = change;
  const there = deals[number - 1];
  if (change.type === "strike") {
    if (!there) return null;
    if (!isSameScore(there, change.was) || number < deals.length) throw new Clash();
    return post(`${path}deals/${number}/strike/`, { version });
  }
  const { pips, winner } = change;
  if (isSameScore(there, scoreDeal(rules, change))) return null;
  if (change.type === "deal") {
    if (number !== deals.length + 1) throw new Clash();
    return post(`${path}deals/`, { number, pips, winner });
  }
  if (!isSameScore(there, change.was)) throw new Clash();
  return call("PUT", `${path}deals/${number}/`, { version, pips, winner });
}
