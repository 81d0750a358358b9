// Screenshots from the folder, and lists of changes.

import { h } from "../parts/dom.js";
import { button, hint, row, showPicture } from "../parts/widgets.js";
import { fetchFile } from "./api.js";

/** The most changes that one list shows. */
const MOST_CHANGES = 200;

/**
 * A picture with its caption. Pressing it shows it whole.
 * @param {string} path
 * @param {string} caption
 */
export function figure(path, caption) {
  const image = h("img", { class: "shot", alt: caption });
  const file = fetchFile("picture", { path });
  file.then((file) => showPicture(image, file), () => image.replaceWith(hint("The picture cannot be read.")));
  image.addEventListener("load", () => URL.revokeObjectURL(image.src));

  async function enlarge() {
    const large = h("img", { class: "shot", alt: caption });
    showPicture(large, await file);
    const dialog = h("dialog", { class: "stack", "aria-label": caption });
    dialog.append(row(h("strong", { class: "grow" }, caption), button("Close", () => dialog.close())), large);
    dialog.addEventListener("close", () => {
      URL.revokeObjectURL(large.src);
      dialog.remove();
    });
    document.body.appendChild(dialog).showModal();
  }
  const zoom = h("button", { type: "button", onclick: enlarge, "aria-label": `Enlarge: ${caption}` }, image);
  return h("figure", {}, zoom, h("figcaption", {}, caption));
}

/**
 * Changes by file. Those that do not look like the task are dimmed.
 * @param {import("./types.js").Change[]} changes
 */
export function changeList(changes) {
  if (!changes.length) return hint("Nothing has changed on the disk.");
  const shown = changes.slice(0, MOST_CHANGES);
  const files = [...new Set(shown.map((change) => change.file))].map((file) => {
    const own = shown.filter((change) => change.file === file);
    const lines = own.map((change) => h("div", { class: change.task ? "" : "dim" }, change.what));
    return h("div", {}, h("h3", {}, file), h("pre", { class: "changes" }, lines));
  });
  const rest = changes.length - shown.length;
  return h("div", { class: "stack" }, files, rest > 0 && hint(`And ${rest} more, which rea diff lists.`));
}
