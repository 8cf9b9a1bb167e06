// The one queue of what waits on this device to be sent: score sheets and captains' cards.
// It is sent at the app's start, after every login, and when the connection comes back.
import { connection } from "../lib/connection.js";

/**
 * A sheet or a card that waits. `send` takes its next step, and stores the answer or the refusal.
 * @typedef {{key: string, send: (signal: AbortSignal) => Promise<void>}} Job
 */

/** @type {(() => Job[])[]} Each kind lists its jobs from its own storage. */
export const jobSources = [];
const jobs = () => jobSources.flatMap((list) => list());

/** @type {Map<string, AbortController>} */
const sending = new Map();

export function sendQueued() {
  for (const job of jobs()) if (!sending.has(job.key)) run(job);
}

/** @param {string} key */
export const stopSending = (key) => sending.get(key)?.abort();

/** @param {Job} job */
async function run({ key, send }) {
  const control = new AbortController();
  sending.set(key, control);
  try {
    await send(control.signal);
  } finally {
    sending.delete(key);
  }
  const next = jobs().find((job) => job.key === key);
  if (next) run(next);
}

connection.addEventListener("back", sendQueued);
