// Building elements. A string always becomes a text node, so no prompt or file name is ever read as HTML.

/** @typedef {Node | string | number | false | null | undefined} Part */
/** @typedef {Part | Part[] | (Part | Part[])[]} Content */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/** @param {Content[]} content */
function nodesOf(content) {
  const parts = /** @type {Part[]} */ (content.flat(3));
  return parts.filter((part) => part || part === 0).map((part) => part instanceof Node ? part : String(part));
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes A function listens for the event that its key names, as in `onclick`.
 * @param {Content[]} content
 */
function furnish(element, attributes, content) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value || value === 0 || value === "") element.setAttribute(name, String(value));
  }
  element.append(...nodesOf(content));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} attributes
 * @param {Content[]} content
 */
export function h(tag, attributes = {}, ...content) {
  return furnish(document.createElement(tag), attributes, content);
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Attributes} attributes
 * @param {Content[]} content
 */
export function svg(tag, attributes = {}, ...content) {
  return furnish(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, content);
}

/**
 * Replaces what an element holds. The keyboard's focus goes to the new control that has the old one's `data-key`.
 * @param {Element} element
 * @param {Content[]} content
 */
export function fill(element, ...content) {
  const focused = document.activeElement;
  const hadFocus = focused instanceof HTMLElement && element.contains(focused);
  element.replaceChildren(...nodesOf(content));
  if (!hadFocus) return;
  const twin = element.querySelector(`[data-key="${CSS.escape(focused.dataset.key ?? "")}"]`);
  const target = element.contains(focused) ? focused : twin;
  if (target instanceof HTMLElement) target.focus({ preventScroll: true });
}

/** @param {string} id An element that the page's HTML has. */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {number} milliseconds */
export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
