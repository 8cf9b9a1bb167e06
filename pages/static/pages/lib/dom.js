// Building elements. Text is only ever added as text, so a name can never become markup.

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[] | (Leaf | Leaf[])[]} Child */
/** @typedef {string | number | boolean | null | undefined | ((event: any) => unknown)} Value */
/** @typedef {Record<string, Value>} Attributes */

/**
 * An attribute whose value is a function is a listener, such as `onclick`.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {...Child} children
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else setAttribute(element, name, value);
  }
  fill(element, ...children);
  return element;
}

/**
 * @param {Element} element
 * @param {string} name
 * @param {Value} value False, null and undefined remove it.
 */
export function setAttribute(element, name, value) {
  if (value === false || value === null || value === undefined) element.removeAttribute(name);
  else element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : `${value}`);
}

/**
 * Children that are there already stay in place, and so keep the focus and what was typed.
 * @param {Element} parent
 * @param {...Child} children
 */
export function fill(parent, ...children) {
  const nodes = children
    .flat(2)
    .filter((child) => child || child === 0)
    .map((child) => (child instanceof Node ? child : new Text(`${child}`)));
  const kept = new Set(nodes);
  for (const old of [...parent.childNodes]) if (!kept.has(old)) old.remove();
  let next = parent.firstChild;
  for (const node of nodes) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/**
 * For live updates: what looks the same is left alone, so a tap or the focus is not lost.
 * @param {Element} parent
 * @param {...Child} children
 */
export function update(parent, ...children) {
  const fresh = el("div", {}, ...children);
  if (fresh.innerHTML !== parent.innerHTML) parent.replaceChildren(...fresh.childNodes);
}

/**
 * @param {string} href
 * @param {Child} label
 * @param {string} [style]
 */
export const link = (href, label, style) => el("a", { href, class: style }, label);

/** @param {...Child} buttons */
export const actions = (...buttons) => el("div", { class: "actions" }, ...buttons);

/**
 * @param {string} title
 * @param {...Child} children
 */
export const card = (title, ...children) =>
  el("section", { class: "card" }, el("h2", {}, title), ...children);

/** @param {...Child} children */
export const untitledCard = (...children) => el("div", { class: "card" }, ...children);

/** @param {...Child} children What a screen shows, one under another. */
export const column = (...children) => el("div", { class: "column" }, ...children);

/** @param {...Child} children */
export const paragraph = (...children) => el("p", {}, ...children);

/** @param {...Child} children */
export const quiet = (...children) => el("p", { class: "quiet" }, ...children);

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {(string | false | null | undefined)[]} parts */
export const joinWithDots = (parts) => parts.filter(Boolean).join(" · ");
