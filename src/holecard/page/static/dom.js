// Builds elements. Text is only ever added as text, so nothing that a user typed becomes markup.

const SVG_TAGS = new Set(["svg", "use", "text", "path", "rect"]);

/** @typedef {Node | string | number | false | null | undefined | unknown[]} Child */

/**
 * An element such as `p.hint`. An attribute that is false or missing is left out.
 * @param {string} spec
 * @param {Record<string, unknown>} attributes
 * @param {...Child} children
 */
export function h(spec, attributes = {}, ...children) {
  const [tag, ...classes] = spec.split(".");
  const element = SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  const { class: more = [], ...rest } = attributes;
  const names = [...classes, more].flat().filter(Boolean).join(" ");
  if (names) element.setAttribute("class", names);
  for (const [name, value] of Object.entries(rest)) {
    if (value !== false && value !== null && value !== undefined) {
      element.setAttribute(name, value === true ? "" : String(value));
    }
  }
  element.append(fragment(children));
  return element;
}

/** @param {...Child} children */
export function fragment(...children) {
  const all = document.createDocumentFragment();
  for (const child of children.flat(9)) {
    if (child instanceof Node) all.append(child);
    else if (child || child === 0) all.append(String(child));
  }
  return all;
}

/** One of the page's fixed elements. @param {string} id */
export const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * An element that the markup is known to hold.
 * @param {string} selector
 * @param {ParentNode} root
 */
export const find = (selector, root = document) =>
  /** @type {HTMLElement} */ (root.querySelector(selector));

/** One of the shapes in `parts/shapes.html`. @param {string} name */
export const shape = (name, classes = "") =>
  h("svg", { class: classes, "aria-hidden": "true" }, h("use", { href: `#${name}` }));

/**
 * A button that sends a fixed request.
 * @param {string} path
 * @param {object} body
 * @param {Record<string, unknown>} attributes
 * @param {...Child} children
 */
export const post = (path, body, attributes, ...children) =>
  h(
    "button",
    { type: "button", "data-post": path, "data-body": JSON.stringify(body), ...attributes },
    children,
  );

/** A word that explains itself on a tap. @param {string} key @param {Child} words */
export const term = (key, words, classes = "") =>
  h("button.term", { type: "button", "data-term": key, class: classes }, words);

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {number} amount */
export const signed = (amount) => (amount < 0 ? `−${-amount}` : `+${amount}`);

/** The numbers from `start`, up to but not including `end`. @param {number} start @param {number} end */
export const range = (start, end) =>
  Array.from({ length: Math.max(0, end - start) }, (_, n) => start + n);

/** @type {[string, (element: HTMLElement) => unknown][]} */
const clickListeners = [];

/**
 * Listens for clicks on whatever matches a selector, now or later.
 * @param {string} selector
 * @param {(element: HTMLElement) => unknown} listener
 */
export function onClick(selector, listener) {
  clickListeners.push([selector, listener]);
}

// Everything is matched before any listener runs, since a redraw can turn the button into another.
document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  const matches = clickListeners.map(([selector]) => target.closest(selector));
  for (const [place, found] of matches.entries())
    if (found) clickListeners[place][1](/** @type {HTMLElement} */ (found));
});
