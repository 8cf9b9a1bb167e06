// Saying what happened: plays, draws, passes, and how a deal ended.
import { $, make, nameOf, say, show, tile, words } from "./dom.js";

const LINES_KEPT = 4;

function sentence(event, seats) {
  const name = seats[event.seat ?? event.leader]?.name;
  if (event.type === "deal_started") return say(words.leads, { number: event.deal, name });
  if (event.type === "drew" && event.tiles) return `${say(words.drew, { ...event, name })} (${event.tiles.join(", ")})`;
  return ["played", "drew", "passed", "timed_out"].includes(event.type) && say(words[event.type], { ...event, name });
}

function drawEnding({ deal, ending, winners, points, hands, pips }, seats) {
  const name = winners.map((seat) => nameOf(seats[seat])).join(" & ");
  const held = seats.map(({ seat }) =>
    make("div", { className: "line" },
      make("span", { className: "holder" }, `${nameOf(seats[seat])}: ${say(words.pips, { count: pips[seat], pips: pips[seat] })}`),
      ...hands[seat].map((text) => tile(text.split("-")))));
  $("deal-over").replaceChildren(
    make("h2", {}, say(words.dealOver, { number: deal })),
    make("p", {}, `${words.ending[ending]} `, make("strong", {}, name ? say(words.scores, { name, points }) : words.drawnDeal)),
    ...held);
  show({ "deal-over": true });
}

export function drawStory(match, events) {
  if (!match) {
    $("log").replaceChildren();
    show({ "deal-over": false });
  }
  for (const event of match?.kind === "online" ? events : []) {
    const text = sentence(event, match.seats);
    if (text) $("log").prepend(make("li", {}, text));
    if (event.type === "deal_finished") drawEnding(event, match.seats);
    // The last deal's result stays until I have played in the next.
    if (event.type === "played" && event.seat === (match.my_seat ?? 0)) show({ "deal-over": false });
  }
  while ($("log").children.length > LINES_KEPT) $("log").lastChild.remove();
}
