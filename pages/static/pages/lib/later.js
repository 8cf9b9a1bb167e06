// Parts of the app that are loaded only when they are opened, with their styles and their words.
import { Refusal } from "./api.js";
import { el } from "./dom.js";
import { _, language, wording } from "./words.js";

/** @type {Map<string, Promise<unknown>>} */
const styles = new Map();

/**
 * Resolves when the style sheet has arrived, or has failed to.
 * @param {string} name Such as "position.css".
 */
export function loadStyles(name) {
  const href = new URL(`../${name}`, import.meta.url).href;
  const add = (/** @type {() => void} */ done) => {
    const onerror = () => {
      styles.delete(name);
      done();
    };
    document.head.append(el("link", { rel: "stylesheet", href, onload: done, onerror }));
  };
  if (!styles.has(name)) styles.set(name, new Promise((resolve) => add(() => resolve(null))));
  return styles.get(name);
}

let hasWords = language === "en";

/** A page comes without the words of the folders that `LATER` names, in `pages/scripts.py`. */
async function loadWords() {
  if (hasWords) return;
  const answer = await fetch(`/play/words/${language}/`);
  Object.assign(wording.catalog, await answer.json());
  hasWords = true;
}

/**
 * @template Module
 * @param {Promise<Module>} importing
 * @param {...string} sheets The names of its style sheets.
 */
export async function loadLater(importing, ...sheets) {
  try {
    return (await Promise.all([importing, loadWords(), ...sheets.map(loadStyles)]))[0];
  } catch {
    // The network is down, or the service has a newer release than this page.
    const detail = _("This could not be loaded. Check the connection, and reload the page.");
    throw new Refusal([{ code: "not_loaded", attr: null, detail }]);
  }
}
