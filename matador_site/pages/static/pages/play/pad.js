// The score pad for a real table.
import { $, action, make, nameOf, say, show, words } from "./dom.js";

let formIsFor = null;
let latest = null;

const row = (tag, ...cells) => make("tr", {}, ...cells.map((cell, index) => make(tag, { className: index ? "figure name" : "" }, cell)));

function prepareForm(match, number, send) {
  const form = $("pad-deal");
  const recorded = match.deals[number - 1];
  const inputs = match.seats.map(({ seat }) => make("input", { type: "number", min: 0, required: true, inputMode: "numeric", value: recorded?.pips[seat] ?? "" }));
  $("pad-title").textContent = say(words.dealForm, { number });
  $("pad-pips").replaceChildren(...match.seats.map((seat) => make("label", {}, nameOf(seat), inputs[seat.seat])));
  form.elements.winner.replaceChildren(
    new Option(words.settled, ""),
    ...match.seats.map((seat) => new Option(nameOf(seat), seat.seat)),
    new Option(words.nobody, "null"));
  form.onsubmit = action(async () => {
    const winner = form.elements.winner.value;
    const figures = { pips: inputs.map((input) => input.valueAsNumber), ...(winner && { winner: JSON.parse(winner) }) };
    if (!recorded) return send("POST", "deals", { number, ...figures });
    await send("PUT", `deals/${number}`, { version: match.version, ...figures });
    backToNextDeal(send);
  });
  $("pad-cancel").onclick = () => backToNextDeal(send);
  show({ "pad-cancel": recorded });
  return inputs[0];
}

function backToNextDeal(send) {
  show({ "pad-deal": latest.status === "playing" });
  prepareForm(latest, latest.deals.length + 1, send);
}

export function drawPad(match, writing, send) {
  latest = match;
  const correct = (number) => make("button", {
    ariaLabel: `${number}. ${words.correct}`,
    title: words.correct,
    onclick: () => {
      show({ "pad-deal": true });
      prepareForm(match, number, send).focus();
    },
  }, `${number} ✎`);
  const cell = (deal, seat) => (deal.winners.includes(seat) ? make("strong", {}, `+${deal.points}`) : make("small", {}, say(words.pips, { count: deal.pips[seat], pips: deal.pips[seat] })));
  $("pad-score").replaceChildren(
    row("th", words.deal, ...match.seats.map(nameOf)),
    ...match.deals.map((deal) => row("td", writing ? correct(deal.number) : deal.number, ...match.seats.map(({ seat }) => cell(deal, seat)))),
    row("td", words.total, ...match.seats.map((seat) => make("strong", {}, seat.total))));
  show({ "pad-deal": writing && match.status === "playing" });
  // Left alone unless the next deal has changed, so that somebody else's write wipes no typing.
  const next = match.deals.length + 1;
  if (formIsFor !== `${match.id} ${next}`) prepareForm(match, next, send);
  formIsFor = `${match.id} ${next}`;
}
