// Shows #sections on a projector: fitted to the screen, a page at a time, and kept current.
// Turning and refreshing have separate timers, so a refresh never sends it back to the first page.
import { byId } from "./lib/dom.js";
import { layOut, readSections } from "./projector-layout.js";

const stage = byId("sections");
const refreshEvery = Number(stage.dataset.refreshSeconds) * 1000;
const turnEvery = Number(stage.dataset.turnSeconds) * 1000;

let markup = stage.innerHTML;
let sections = readSections(stage);
/** @type {HTMLElement[]} */
let pages = [];
let shown = 0;
let isPaused = false;
let turnTimer = 0;

/** @param {number} number counted from 0, and going round at either end */
function show(number) {
  shown = (number + pages.length) % pages.length;
  pages.forEach((page, index) => {
    page.hidden = index !== shown;
  });
  byId("page-number").textContent = `${shown + 1} / ${pages.length}`;
  byId("turning").hidden = pages.length < 2;
}

function draw() {
  pages = layOut(stage, sections);
  show(Math.min(shown, pages.length - 1));
}

/** @param {number} step */
function turn(step) {
  show(shown + step);
  clearTimeout(turnTimer);
  if (!isPaused) turnTimer = setTimeout(turn, turnEvery, 1);
}

function togglePause() {
  isPaused = !isPaused;
  byId("pause").setAttribute("aria-pressed", String(isPaused));
  turn(0);
}

async function fetchPage() {
  const signal = AbortSignal.timeout(refreshEvery);
  try {
    const answer = await fetch(location.href, { signal, cache: "no-store" });
    return new DOMParser().parseFromString(await answer.text(), "text/html");
  } catch {
    return null;
  }
}

/** After a failure, the last rows stay up under a warning. */
async function refresh() {
  const page = await fetchPage();
  const [heading, fresh] = ["heading", "sections"].map((id) => page?.getElementById(id));
  byId("offline").firstElementChild?.toggleAttribute("hidden", Boolean(fresh));
  setTimeout(refresh, refreshEvery);
  if (heading) byId("heading").replaceWith(heading);
  if (fresh && fresh.innerHTML !== markup) {
    markup = fresh.innerHTML;
    sections = readSections(fresh);
    draw();
  }
}

byId("earlier").addEventListener("click", () => turn(-1));
byId("later").addEventListener("click", () => turn(1));
byId("pause").addEventListener("click", togglePause);
addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  // A presenter's remote control sends Page Up and Page Down.
  if (["ArrowLeft", "PageUp"].includes(event.key)) turn(-1);
  if (["ArrowRight", "PageDown"].includes(event.key)) turn(1);
  if (event.key === " " && event.target === document.body) togglePause();
});

document.body.classList.add("fitted");
draw();
turn(0);
setTimeout(refresh, refreshEvery);

const sizeOfStage = () => `${stage.clientWidth}x${stage.clientHeight}`;
let drawnFor = sizeOfStage();
new ResizeObserver(() => {
  if (drawnFor === sizeOfStage()) return;
  drawnFor = sizeOfStage();
  draw();
}).observe(stage);
