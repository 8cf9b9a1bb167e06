// The front page's puzzle is a plain picture until it comes into view.
const watcher = new IntersectionObserver(async (entries) => {
  const seen = entries.find((entry) => entry.isIntersecting);
  if (!seen) return;
  watcher.disconnect();
  await (await import("./learn/front-puzzle.js")).showPuzzle(seen.target);
});

for (const picture of document.querySelectorAll(".puzzle")) watcher.observe(picture);
