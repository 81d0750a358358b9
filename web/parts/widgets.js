// The small parts that every page is made of.

import { Refusal } from "./client.js";
import { byId, fill, h } from "./dom.js";

/** @typedef {import("./dom.js").Content} Content */
/** @typedef {"good" | "bad" | "doubt" | "plain"} Tone */
/** @typedef {{id: string, result: boolean, found: string, description?: string}} Verdict */
/** @typedef {{passed: boolean, score: number, checks: Verdict[], flag?: string | null}} Grade */

/** @param {string} text */
export function capitalized(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * Rounds a score down, so that one just short of 1 is not shown as 1.
 * @param {number} score
 */
export function rounded(score) {
  return String(Math.floor(score * 100 + 1e-9) / 100);
}

/**
 * @param {Tone} tone
 * @param {string} text
 */
export function badge(tone, text) {
  return h("span", { class: `badge ${tone}` }, text);
}

/**
 * @param {Tone} tone
 * @param {Content[]} content
 */
export function notice(tone, ...content) {
  return h("div", { class: `notice ${tone}` }, ...content);
}

/**
 * @param {Content} title
 * @param {Content[]} content
 */
export function card(title, ...content) {
  return h("section", { class: "card" }, h("h2", {}, title), ...content);
}

/** @param {Content[]} content */
export function row(...content) {
  return h("div", { class: "row" }, ...content);
}

/** @param {Content[]} content */
export function hint(...content) {
  return h("p", { class: "dim" }, ...content);
}

/** @param {unknown} error */
export function inWords(error) {
  const message = capitalized(error instanceof Error ? error.message : String(error));
  return error instanceof Refusal && error.hint ? `${message}\n${capitalized(error.hint)}` : message;
}

export function clearTrouble() {
  fill(byId("trouble"));
}

/**
 * Shows an error in the page's `#trouble`.
 * @param {unknown} error
 */
export function complain(error) {
  const text = h("p", { class: "text grow" }, inWords(error));
  fill(byId("trouble"), notice("bad", row(text, h("button", { type: "button", onclick: clearTrouble }, "Dismiss"))));
}

/**
 * A button that takes no second press until its work has ended, and that shows the work's error.
 * @param {string} label
 * @param {() => unknown} work
 * @param {{kind?: string, shortcut?: string, disabled?: boolean, about?: string}} options `about` tells it from its
 *   like, for a screen reader.
 */
export function button(label, work, { kind, shortcut, disabled, about } = {}) {
  const name = about && `${label}: ${about}`;
  const element = h(
    "button",
    {
      type: "button",
      class: kind,
      disabled,
      "data-key": name ?? label,
      "aria-label": name,
      "aria-keyshortcuts": shortcut,
    },
    label,
    shortcut && h("kbd", { "aria-hidden": "true" }, shortcut.replace("ArrowLeft", "←").replace("ArrowRight", "→")),
  );
  element.addEventListener("click", async () => {
    if (element.hasAttribute("aria-busy")) return;
    element.setAttribute("aria-busy", "true");
    clearTrouble();
    try {
      await work();
    } catch (error) {
      complain(error);
    } finally {
      element.removeAttribute("aria-busy");
    }
  });
  return element;
}

/**
 * @param {HTMLImageElement} image
 * @param {Blob} file
 */
export function showPicture(image, file) {
  const old = image.src;
  image.src = URL.createObjectURL(file);
  URL.revokeObjectURL(old);
}

/**
 * @param {boolean} holds
 * @param {string} label
 */
export function mark(holds, label = holds ? "holds" : "fails") {
  return h("span", { class: `mark ${holds ? "good" : "bad"}`, role: "img", "aria-label": label }, holds ? "✓" : "✗");
}

/** @param {Verdict[]} checks */
export function verdicts(checks) {
  const items = checks.map(({ id, result, found, description }) =>
    h("li", {}, mark(result), h("div", {}, description || id, !result && h("small", { class: "text" }, found)))
  );
  return h("ul", { class: "marked" }, items);
}

/**
 * A reward, with its reasons.
 * @param {Grade} grade
 */
export function reward({ passed, score, checks, flag }) {
  return [
    row(
      h("strong", { class: "figure" }, `Reward ${rounded(score)}`),
      passed ? badge("good", "Passes") : badge("bad", "Fails"),
    ),
    flag ? notice("doubt", `It was graded as it stood: ${flag}`) : null,
    verdicts(checks),
  ];
}

/**
 * A number, and what it counts.
 * @param {string | number} figure
 * @param {string} label
 */
export function tile(figure, label) {
  const shown = typeof figure === "number" ? figure.toLocaleString("en") : figure;
  return h("div", { class: "tile" }, h("strong", { class: "figure" }, shown), h("span", { class: "dim" }, label));
}
