// A match's public page: the table in place of the plain pictures, and a score that keeps current.
/** @import {Match, MatchEvent} from "./lib/types.js" */
import { get, Refusal } from "./lib/api.js";
import { byId, el, fill } from "./lib/dom.js";
import { followMatch, isOver } from "./lib/following.js";
import { loadLater } from "./lib/later.js";
import { LiveTable } from "./table/live.js";
import { Replay } from "./table/replay.js";
import { Table } from "./table/table.js";

const { signal } = new AbortController();
const stage = byId("stage");
const asked = new URLSearchParams(location.search);

/** @type {LiveTable | null} */
let live = null;

async function refreshScore() {
  const text = await fetch(location.href).then(
    (answer) => answer.text(),
    () => "",
  );
  const page = new DOMParser().parseFromString(text, "text/html");
  for (const id of ["facts", "review", "score"]) {
    const fresh = page.getElementById(id);
    if (fresh) byId(id).replaceWith(fresh);
  }
}

/**
 * @param {Match} match
 * @param {MatchEvent[]} events
 */
async function showTable(match, events) {
  if (!events.some((event) => event.type === "deal_started")) return;
  const table = new Table(match, signal);
  const deal = Number(stage.dataset.deal);
  if (deal) {
    const replay = new Replay(table, match, events);
    await replay.open(deal, Number(stage.dataset.step));
    fill(stage, table.root, replay.root);
    if (asked.has("deal")) stage.scrollIntoView();
    else history.replaceState(null, "", location.pathname);
    return;
  }
  fill(stage, table.root);
  const onRest = (/** @type {Match} */ now) => {
    if (isOver(now)) table.setPanel(table.dealResult());
  };
  live = new LiveTable(table, match, { onBusy() {}, onRest });
  live.begin(events);
}

/** @param {{match: Match, events: MatchEvent[]}} record */
async function openReview(record) {
  const box = byId("review-box");
  try {
    const { showReview } = await loadLater(
      import("./review/review.js"),
      "review.css",
      "position.css",
    );
    await showReview(box, record, signal);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    fill(box, el("p", { role: "alert" }, error.message));
  }
}

/** @type {{match: Match, events: MatchEvent[]}} */
const { match, events } = await get(`/matches/${stage.dataset.match}/events/?after=0`);
const record = { match, events };
await showTable(match, events);
// A review that is not stored yet is asked for only by a press, which no crawler makes.
addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.id === "ask-review") openReview(record);
});
if (byId("review").dataset.ready) openReview(record);
await followMatch(match, signal, (news, now) => {
  record.match = now;
  events.push(...news);
  if (live) live.add(news, now);
  else if (!stage.querySelector(".table")) showTable(now, events);
  if (news.some(({ type }) => !["played", "drew", "passed"].includes(type))) refreshScore();
});
