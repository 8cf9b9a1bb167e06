// The public API. Moves, deals and new matches are safe to repeat, so a lost request is sent again.
import { language, show } from "./dom.js";

const SESSION = "matador-session";
export const session = () => JSON.parse(localStorage.getItem(SESSION));
export const setSession = (value) => localStorage.setItem(SESSION, JSON.stringify(value));
export let clockOffset = 0; // the service's time less ours

const pause = (seconds) => new Promise((resolve) => setTimeout(resolve, seconds * 1000));

export async function call(method, path, body, signal) {
  const headers = { "Content-Type": "application/json", "Accept-Language": language };
  if (session()) headers.Authorization = `Bearer ${session().token}`;
  if (method === "POST" && path === "/matches/") headers["Idempotency-Key"] = `${Date.now()}-${Math.random()}`;
  for (let delay = 0.5; ; delay = Math.min(delay * 2, 5)) {
    signal?.throwIfAborted();
    // A connection can die without a word, so no answer is awaited for ever.
    const limit = AbortSignal.timeout(path.includes("wait=") ? 35000 : 15000);
    const request = { method, headers, body: JSON.stringify(body), signal: signal ? AbortSignal.any([signal, limit]) : limit };
    const answer = await attempt(path, request);
    signal?.throwIfAborted();
    show({ offline: !answer });
    if (answer?.ok) return answer.json;
    if (answer) throw refusal(answer.json.errors);
    await pause(delay);
  }
}

async function attempt(path, request) {
  try {
    const answer = await fetch(`/api/v1${path}`, request);
    if (answer.status >= 500 || (answer.status === 429 && request.method === "GET")) return null;
    const offset = Date.parse(answer.headers.get("Date")) - Date.now();
    // The header is coarse, and a long poll's is as old as the wait.
    if (!path.includes("wait=")) clockOffset = Math.abs(offset) > 3000 ? offset : 0;
    return { ok: answer.ok, json: answer.status === 204 ? null : await answer.json() };
  } catch {
    return null;
  }
}

function refusal(errors) {
  if (errors[0].code === "authentication_failed") {
    setSession(null);
    location.reload();
  }
  return Object.assign(new Error(errors.map((error) => error.detail).join(" ")), { code: errors[0].code });
}
