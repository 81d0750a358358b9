// Editing a file as text. An unsaved edit outlasts a reload, and never replaces an edit that was made elsewhere.

import { fill, h } from "../parts/dom.js";
import { button, card, inWords, notice, row } from "../parts/widgets.js";
import { recall, remember } from "./forms.js";

/** @typedef {import("./types.js").Text} Text */

/** @param {string} path */
export function hasUnsavedEdit(path) {
  return recall(`edit ${path}`) !== null;
}

/**
 * @param {string} path
 * @param {Text} saved
 * @param {object} handlers
 * @param {(edit: Text) => Promise<unknown>} handlers.save Gets the text, with the version that it was made from.
 * @param {(text: string) => Promise<unknown>} [handlers.preview] Its error is shown as a mistake in the text.
 * @param {() => void} [handlers.close]
 */
export function editor(path, saved, { save, preview, close }) {
  const key = `edit ${path}`;
  /** @type {Text} */
  let edit = JSON.parse(recall(key) ?? "null") ?? { text: saved.text, version: saved.version };
  const area = h("textarea", { class: "mono file", spellcheck: "false", "aria-label": `The text of ${path}` });
  const [conflict, mistake] = [h("div", { role: "alert" }), h("div", { role: "status" })];
  let isTrying = false;

  /** Tries the latest text, and again if it has changed meanwhile. */
  async function tryText() {
    if (isTrying || !preview) return;
    isTrying = true;
    let tried;
    do {
      tried = area.value;
      await preview(tried).then(
        () => fill(mistake),
        (error) => fill(mistake, notice("bad", h("p", { class: "text" }, inWords(error)))),
      );
    } while (tried !== area.value);
    isTrying = false;
  }

  function takeSaved() {
    remember(key, null);
    edit = { text: saved.text, version: saved.version };
    area.value = saved.text;
    fill(conflict);
    fill(mistake);
  }

  function keepMine() {
    edit.version = saved.version;
    remember(key, JSON.stringify(edit));
    fill(conflict);
  }

  /** @param {Text} now The file as it is on the disk. */
  function update(now) {
    saved = now;
    if (!hasUnsavedEdit(path) || now.text === area.value) return takeSaved();
    // This waits for whoever is making the editor to have finished.
    setTimeout(tryText);
    if (edit.version === now.version) return;
    const choice = row(
      button("Drop my edit", () => {
        takeSaved();
        tryText();
      }),
      button("I have merged it into mine", keepMine),
    );
    fill(
      conflict,
      notice("doubt", h("p", {}, "The file was edited elsewhere, and now reads:"), h("pre", {}, now.text), choice),
    );
  }

  let timer = 0;
  area.addEventListener("input", () => {
    edit.text = area.value;
    remember(key, JSON.stringify(edit));
    clearTimeout(timer);
    timer = setTimeout(tryText, 150);
  });
  const saving = button("Save", () => save({ ...edit }), { kind: "primary" });
  area.addEventListener("keydown", (event) => {
    if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    saving.click();
  });
  function discard() {
    clearTimeout(timer);
    takeSaved();
    close?.();
  }

  area.value = edit.text;
  update(saved);
  const buttons = row(saving, button(close ? "Discard and close" : "Discard the edit", discard));
  return {
    element: card(h("span", { class: "mono" }, path), conflict, area, mistake, buttons),
    update,
    focus: () => area.focus(),
  };
}
