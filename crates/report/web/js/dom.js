// Helpers that create and update DOM elements. Text is inserted only as text nodes and attribute
// values, so it is never parsed as HTML.

/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function fill(element, attributes, ...children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @type {(tag: string, attributes: Attributes, ...children: (Node | string)[]) => HTMLElement} */
export const html = (tag, attributes, ...children) =>
  fill(document.createElement(tag), attributes, ...children);

/** @type {(tag: string, attributes: Attributes, ...children: (Node | string)[]) => SVGElement} */
export const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, ...children);

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} selector */
export const all = (selector) =>
  /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);

/** @param {string} id */
export const embedded = (id) => JSON.parse(byId(id).textContent ?? "");

/**
 * A name. A long one is split before its last characters, as `page/assets.rs` does, so that the
 * styles shorten it in the middle.
 * @param {string} name
 */
export const nameElement = (name) => {
  const letters = [...name];
  if (letters.length <= 16) return html("bdi", { class: "name" }, name);
  const parts = [letters.slice(0, -8), letters.slice(-8)];
  const spans = parts.map((part) => html("span", {}, part.join("")));
  return html("bdi", { class: "name long", title: name }, ...spans);
};

/** @type {(number: number, noun: string) => string} */
export const counted = (number, noun) =>
  `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

/**
 * Sets an element's text only if it has changed, so that a screen reader does not repeat it.
 * @type {(element: Element, text: string) => void}
 */
export const setText = (element, text) => {
  if (element.textContent !== text) element.textContent = text;
};

/**
 * Updates `old` to match `fresh`. Existing nodes are kept where possible, which preserves the
 * focus, scroll positions and expanded details.
 * @param {ChildNode} old
 * @param {ChildNode} fresh
 */
export function patch(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (!(old instanceof Element && fresh instanceof Element) || old.tagName !== fresh.tagName) {
    old.replaceWith(fresh);
    return;
  }
  for (const name of old.getAttributeNames()) {
    if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) old.setAttribute(name, value);
  patchChildren(old, [...fresh.childNodes]);
}

/** @type {(parent: Element, fresh: ChildNode[]) => void} */
export const patchChildren = (parent, fresh) => {
  const old = [...parent.childNodes];
  fresh.forEach((child, index) => (old[index] ? patch(old[index], child) : parent.append(child)));
  for (const child of old.slice(fresh.length)) child.remove();
};
