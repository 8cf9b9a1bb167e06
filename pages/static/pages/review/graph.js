// One seat's chance of winning through the match, as that seat could know it. A drop at a point is
// what a choice cost, and the slope between two points is the tiles and the others' play.
/** @import {Summary} from "../lib/types.js" */
/** @import {Decision, Point} from "./types.js" */
import { el, fill, joinWithDots, setAttribute } from "../lib/dom.js";
import { sides } from "../lib/seats.js";
import { _ } from "../lib/words.js";
import { gradeAndCost, isMistake, percent, titleOf, wasPlayedOut } from "./words.js";

const SVG = "http://www.w3.org/2000/svg";

/**
 * A layer of the plot, on which both axes run from 0 to 1.
 * @param {string} style
 * @param {number[][]} points
 */
function layer(style, points) {
  const svg = document.createElementNS(SVG, "svg");
  const line = svg.appendChild(document.createElementNS(SVG, "polyline"));
  svg.setAttribute("class", style);
  svg.setAttribute("viewBox", "0 0 1000 1000");
  svg.setAttribute("preserveAspectRatio", "none");
  line.setAttribute("points", points.map(([x, y]) => [1000 * x, 1000 * (1 - y)]).join(" "));
  return svg;
}

/**
 * @param {HTMLElement} node
 * @param {Record<string, number>} shares Of the plot, by the name of a CSS property.
 */
function placed(node, shares) {
  for (const [name, share] of Object.entries(shares)) {
    node.style.setProperty(name, `${100 * share}%`);
  }
  return node;
}

/**
 * @param {Summary} match
 * @param {Point[]} all Those of one seat.
 * @param {Decision[]} decisions That seat's. There is at least one.
 * @param {(index: number) => unknown} open
 */
export function drawGraph(match, all, decisions, open) {
  const course = all.filter(({ kind }) => kind !== "result" || wasPlayedOut(match));
  const xAt = (/** @type {number} */ index) => index / (course.length - 1);
  const xs = decisions.map(({ event }) =>
    xAt(course.findIndex((point) => point.kind === "decision" && point.event === event)),
  );
  const after = decisions.map(({ options, cost }) => options[0].chance - cost);
  const even = 1 / sides(match.rules, match.seats.length).length;
  const points = course.flatMap(({ chance }, index) => {
    const best = decisions[xs.indexOf(xAt(index))]?.options[0].chance ?? chance;
    return [best, chance].map((level) => [xAt(index), level]);
  });
  const area = [[0, even], ...points, [1, even]];

  const dealOf = course.slice(1).map(({ deal }) => deal); // by the stretch that leads to each point
  const deals = [...new Set(dealOf)].map((deal) => {
    const [left, right] = [dealOf.indexOf(deal), dealOf.lastIndexOf(deal) + 1].map(xAt);
    const band = el("span", { class: "band" }, el("span", {}, deal));
    return placed(band, { left, width: right - left });
  });
  const levels = [0, even, 1].map((level) =>
    placed(el("span", { class: "level" }, el("span", {}, percent(level))), { bottom: level }),
  );
  const drops = decisions.map(({ grade, cost }, index) => {
    const drop = el("span", { class: "drop", "data-grade": grade });
    return placed(drop, { left: xs[index], bottom: after[index], height: cost });
  });
  const cursor = el("span", { class: "cursor" });
  const caption = el("p", { class: "reading", "aria-hidden": true });
  const plot = el(
    "div",
    {
      class: "plot",
      role: "slider",
      tabindex: 0,
      "aria-label": _("The chance at each decision. Enter opens one."),
      "aria-valuemin": 1,
      "aria-valuemax": decisions.length,
    },
    deals,
    levels,
    el("span", { class: "axis" }, _("Deal")),
    layer("ahead", area),
    layer("behind", area),
    layer("course", points),
    cursor,
    drops,
  );
  placed(plot, { "--even": even });

  let chosen = 0;
  const choose = (/** @type {number} */ index) => {
    chosen = Math.max(0, Math.min(index, decisions.length - 1));
    const decision = decisions[chosen];
    const chance = _("chance %(chance)s", { chance: percent(after[chosen]) });
    const words = joinWithDots([titleOf(decision), gradeAndCost(decision), chance]);
    placed(cursor, { left: xs[chosen] });
    setAttribute(plot, "aria-valuenow", chosen + 1);
    setAttribute(plot, "aria-valuetext", words);
    fill(caption, words);
  };
  const point = (/** @type {MouseEvent} */ { clientX }) => {
    const { left, width } = plot.getBoundingClientRect();
    // A finger that lands among several decisions most likely means the mistake.
    const distances = xs.map(
      (x, index) => Math.abs(left + x * width - clientX) - (isMistake(decisions[index]) ? 4 : 0),
    );
    choose(distances.indexOf(Math.min(...distances)));
  };
  plot.addEventListener("pointermove", point);
  plot.addEventListener("click", (event) => {
    if (event.detail) point(event); // a screen reader's click is at no place
    open(chosen);
  });
  plot.addEventListener("keydown", (event) => {
    const far = decisions.length;
    const steps = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1, Home: -far, End: far };
    const step = { ...steps }[event.key];
    if (step) choose(chosen + step);
    else if (event.key === "Enter" || event.key === " ") open(chosen);
    else return;
    event.preventDefault();
  });
  const costs = decisions.map(({ cost }) => cost);
  choose(costs.indexOf(Math.max(...costs)));
  return [plot, caption, el("small", {}, _("Press a point to open that decision."))];
}
