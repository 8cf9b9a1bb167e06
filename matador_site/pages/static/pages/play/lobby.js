// Where I am needed, and the ways to start something.
import { call, session } from "./api.js";
import { $, action, make, nameOf, notify, say, show, words } from "./dom.js";

const go = (match) => (location.hash = match.id);

function fill(id, items) {
  $(id).replaceChildren(...(items.length ? items : [make("li", { className: "quiet" }, words.nothing)]));
}

function item(match, note, marked = false) {
  const link = make("a", { href: `#${match.id}` }, match.seats.map(nameOf).join(" · "));
  return make("li", { className: marked ? "marked" : "" }, link, make("small", {}, note));
}

function fixtureItem(fixture) {
  const start = (kind) => action(async () => go(await call("POST", `/fixtures/${fixture.id}/match/`, { kind })));
  const buttons = ["online", "sheet"].map((kind) => make("button", { onclick: start(kind) }, words[kind]));
  const title = `${say(words.round, { number: fixture.round })}: ${fixture.names.join(" · ")}`;
  return make("li", { className: "actions" }, title, ...buttons);
}

async function refresh(agenda, signal) {
  const list = async (path) => (await call("GET", path, undefined, signal)).results;
  const [open, fixtures, ...mine] = await Promise.all([
    list("/matches/?open=true&limit=10"),
    list("/me/fixtures/?limit=5"),
    ...["waiting", "playing", "unconfirmed"].map((status) => list(`/matches/?player=${session().id}&status=${status}`)),
  ]);
  const needs = new Map(agenda.items.map((entry) => [entry.match, words.needs[entry.needs]]));
  const matches = mine.flat().sort((a, b) => needs.has(b.id) - needs.has(a.id));
  fill("agenda", matches.map((match) => item(match, needs.get(match.id) ?? words.status[match.status], needs.has(match.id))));
  fill("open-seats", open.filter((match) => match.my_seat === null).map((match) => item(match, match.rules.target)));
  fill("fixtures", fixtures.map(fixtureItem));
  show({ "my-fixtures": fixtures.length });
}

export async function openLobby(signal) {
  const me = await call("GET", "/me/", undefined, signal);
  $("me").textContent = `${me.name} · ${me.rating}`;
  $("my-page").href = `/players/${me.id}/`;
  for (let tag = ""; ; ) {
    const agenda = await call("GET", `/me/agenda/?tag=${tag}&wait=15`, undefined, signal);
    await refresh(agenda, signal);
    tag = agenda.tag;
  }
}

$("new-match").onsubmit = action(async ({ target: form }) => {
  const { against, preset, seats, target, seconds } = Object.fromEntries(new FormData(form));
  const teams = seats === "teams";
  const other = ["friend", "anyone"].includes(against) ? {} : { bot: against };
  go(await call("POST", "/matches/", {
    seats: [{ player: session().id }, ...Array(teams ? 3 : seats - 1).fill(other)],
    rules: { preset, teams, ...(target && { target: Number(target) }) },
    unlisted: against === "friend",
    turn_seconds: Number(seconds),
  }));
});

async function seatFor(name) {
  if (!name.startsWith("@")) return { name };
  const username = name.slice(1).toLowerCase();
  const { results } = await call("GET", `/players/?limit=200&search=${encodeURIComponent(username)}`);
  const player = results.find((found) => found.username?.toLowerCase() === username);
  if (!player) throw new Error(say(words.noSuchUser, { name }));
  return { player: player.id };
}

$("new-pad").onsubmit = action(async ({ target: { elements } }) => {
  const names = elements.others.value.split(",").map((name) => name.trim()).filter(Boolean);
  const seats = [{ player: session().id }, ...(await Promise.all(names.map(seatFor)))];
  go(await call("POST", "/matches/", { kind: "sheet", seats, rules: { teams: elements.teams.checked } }));
});

$("claim").onsubmit = action(async ({ target: form }) => {
  await call("POST", "/me/claims/", { code: form.elements.code.value });
  form.reset();
  dispatchEvent(new Event("hashchange"));
  notify(words.claimed);
});
