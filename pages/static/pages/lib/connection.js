// Whether the service can be reached. The banner and every waiting request follow this one answer.
import { byId } from "./dom.js";
import { _ } from "./words.js";

const PROBE = "/api/v1/rules/";

/** Sends "back" when the connection returns, or the page wakes and its requests may be dead. */
export const connection = new EventTarget();
let isLost = false;

/**
 * Resolves after a time, or as soon as the connection is back. It rejects if `signal` is aborted.
 * @param {number} seconds
 * @param {AbortSignal} [signal]
 * @returns {Promise<void>}
 */
export function pause(seconds, signal) {
  return new Promise((resolve, reject) => {
    const end = () => {
      clearTimeout(timer);
      connection.removeEventListener("back", end);
      signal?.removeEventListener("abort", end);
      if (signal?.aborted) reject(new DOMException("", "AbortError"));
      else resolve();
    };
    const timer = setTimeout(end, signal?.aborted ? 0 : seconds * 1000);
    connection.addEventListener("back", end);
    signal?.addEventListener("abort", end);
  });
}

export function markOnline() {
  if (!isLost) return;
  isLost = false;
  byId("offline").textContent = "";
  connection.dispatchEvent(new Event("back"));
}

export async function markOffline() {
  if (isLost) return;
  isLost = true;
  // One dropped request is common, and is not worth a banner.
  for (let tries = 0; isLost && !(await probe()); tries++) {
    if (isLost) byId("offline").textContent = _("The connection is lost. Trying again…");
    await pause(tries < 60 ? 1 : 3);
  }
}

async function probe() {
  const signal = AbortSignal.timeout(4000);
  const answer = await fetch(PROBE, { cache: "no-store", signal }).catch(() => null);
  if (answer?.ok) markOnline();
  return answer?.ok;
}

addEventListener("offline", markOffline);
addEventListener("online", () => isLost && probe());
document.addEventListener("visibilitychange", () => {
  if (!document.hidden) connection.dispatchEvent(new Event("back"));
});
