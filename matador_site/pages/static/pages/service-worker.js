// Opens the app with no network, from the copy that the page keeps, and shows pushes.
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const PATIENCE_MS = 3000;

/** @param {Request} request The network comes first, so that a new release is seen at once. */
async function fetchOrRecall(request) {
  const fresh = fetch(request);
  const kept = await caches.match(request, { ignoreSearch: true, ignoreVary: true });
  if (!kept) return fresh;
  /** @type {Promise<Response>} */
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, kept));
  const working = fresh.then((answer) => (answer.status < 500 ? answer : kept));
  return Promise.race([working.catch(() => kept), late]);
}

/** @param {string} url */
async function open(url) {
  const [window] = await worker.clients.matchAll({ type: "window" });
  if (!window) return worker.clients.openWindow(url);
  await window.navigate(url);
  return window.focus();
}

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener("fetch", (event) => {
  const { pathname } = new URL(event.request.url);
  if (
    event.request.method === "GET" &&
    (pathname === "/play/" || pathname.startsWith("/static/"))
  ) {
    event.respondWith(fetchOrRecall(event.request));
  }
});

worker.addEventListener("push", (event) => {
  const { text, match, fixture, league, competition, number } = event.data?.json() ?? {};
  const place = league ? `league/${league}` : competition && `competition/${competition}`;
  const shown = worker.registration.showNotification("Matador", {
    body: text,
    tag: `${number}`, // a notice can be sent twice
    icon: "/static/pages/icons/192.png",
    data: { url: `/play/#${match ?? (fixture ? `fixture/${fixture}` : (place ?? ""))}` },
  });
  event.waitUntil(shown);
});

worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(open(event.notification.data.url));
});
