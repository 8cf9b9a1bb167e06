// Following one match, and what online matches and score pads have in common.
import { call, clockOffset } from "./api.js";
import { $, action, make, nameOf, say, show, words } from "./dom.js";
import { drawPad } from "./pad.js";
import { drawStory } from "./story.js";
import { drawTable } from "./table.js";

let match = null;

function adopt(newer) {
  const isNews = !match || newer.version > match.version || newer.table?.deadline !== match.table?.deadline;
  if (location.hash !== `#${newer.id}` || newer.version < match?.version || !isNews) return;
  match = newer;
  draw();
}

async function send(method, path, body) {
  adopt(await call(method, `/matches/${match.id}/${path}/`, body));
}

export async function openMatch(id, signal) {
  match = null;
  drawStory(null, []);
  for (let seen = 0; ; ) {
    const news = await call("GET", `/matches/${id}/events/?after=${seen}&wait=25`, undefined, signal);
    seen = news.match.version;
    adopt(news.match);
    drawStory(news.match, news.events);
  }
}

function drawSeat(seat) {
  const { table } = match;
  const note = table ? say(words.tiles, { count: table.hand_sizes[seat.seat] }) : seat.place && say(words.place, seat);
  const className = table?.turn === seat.seat || seat.place === 1 ? "seat marked" : "seat";
  return make("div", { className }, make("span", {}, nameOf(seat)), make("strong", {}, seat.total), make("small", {}, note ?? ""));
}

function statusOf({ table, seats, status, finish_reason: reason }) {
  if (!table) return [words.status[status], words.reason[reason]].filter(Boolean).join(": ");
  if (!table.legal_moves.length) return say(words.waitingFor, seats[table.turn]);
  return table.legal_moves.some((move) => move.action === "play") ? words.yourTurn : words.mustDraw;
}

function draw() {
  const { status, table, seats } = match;
  const mine = seats[match.my_seat];
  const writing = match.kind === "sheet" && mine && ["playing", "unconfirmed"].includes(status);
  $("seats").replaceChildren(...seats.map(drawSeat));
  $("status").textContent = statusOf(match);
  $("link").value = location.href;
  $("match-page").href = `/matches/${match.id}/`;
  show({
    match: true,
    table,
    pad: match.kind === "sheet",
    invitation: status === "waiting" && mine?.joined,
    join: status === "waiting" && (mine ? !mine.joined : seats.some((seat) => seat.name === null)),
    confirm: status === "unconfirmed" && mine && !mine.confirmed,
    strike: writing && match.deals.length,
    stop: writing && status === "playing" && match.deals.length,
    resign: table && mine,
    cancel: (status === "waiting" && mine) || (writing && !match.deals.length),
  });
  if (table) drawTable(match, (move) => send("POST", "moves", { version: match.version, ...move }));
  if (match.kind === "sheet") drawPad(match, writing, send);
  drawClock();
}

function drawClock() {
  const left = match?.table ? Math.max(0, Math.round((Date.parse(match.table.deadline) - Date.now() - clockOffset) / 1000)) : null;
  const parts = [Math.floor(left / 3600), Math.floor(left / 60) % 60, left % 60].map((part) => String(part).padStart(2, "0"));
  $("clock").textContent = left === null ? "" : parts.join(":").replace(/^00:/, "");
  $("clock").className = left !== null && left < 20 ? "urgent" : "";
}
setInterval(drawClock, 500);

$("join").onclick = action(() => send("POST", "join"));
$("cancel").onclick = action(() => send("POST", "cancel"));
$("resign").onclick = action(() => confirm(words.reallyResign) && send("POST", "resign"));
$("confirm").onclick = action(() => send("POST", "confirm", { version: match.version }));
$("stop").onclick = action(() => send("PUT", "result", { version: match.version, stopped: true }));
$("strike").onclick = action(() => send("POST", `deals/${match.deals.length}/strike`, { version: match.version }));
