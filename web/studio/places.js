// The addresses of the studio's views. Each is in the URL, so a reload or a bookmark comes back to it.

import { h } from "../parts/dom.js";

/** @typedef {import("./types.js").TaskName} TaskName */
/** @typedef {(root: HTMLElement, params: URLSearchParams, signal: AbortSignal) => void | Promise<void>} View */

const TASK_TABS = { review: "Review", try: "Try it", instances: "Instances", witness: "Witness", groups: "Episodes" };

/**
 * @param {string} view
 * @param {Record<string, string>} params
 */
export function address(view, params = {}) {
  const query = String(new URLSearchParams(params));
  return `#/${view}${query && "?"}${query}`;
}

/**
 * @param {string} view
 * @param {Record<string, string>} params
 */
export function go(view, params = {}) {
  location.hash = address(view, params);
}

/**
 * @param {URLSearchParams} params
 * @returns {TaskName}
 */
export function taskIn(params) {
  return { place: params.get("place") ?? "", task: params.get("task") ?? "" };
}

/**
 * A link that looks like a button.
 * @param {string} label
 * @param {string} href
 * @param {string} kind
 */
export function linkButton(label, href, kind = "") {
  return h("a", { class: `button ${kind}`, href, "data-key": label }, label);
}

/**
 * A task's name, over the tabs of its views.
 * @param {TaskName} name
 * @param {keyof TASK_TABS} current
 */
export function taskHeading(name, current) {
  const tabs = Object.entries(TASK_TABS).map(([view, label]) => {
    const isCurrent = view === current;
    return h("a", { href: address(view, name), "aria-current": isCurrent && "page" }, label);
  });
  return h(
    "div",
    { class: "heading" },
    h("h1", {}, name.task),
    name.place && h("nav", { class: "tabs grow", "aria-label": "Task" }, tabs),
    h("span", { class: "dim mono" }, name.place),
  );
}
