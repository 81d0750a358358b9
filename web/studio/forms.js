// Fields that keep what was typed through a reload.

import { fill, h } from "../parts/dom.js";
import { button, complain, row } from "../parts/widgets.js";
import { status } from "./api.js";

let fieldCount = 0;

/** @param {string} key */
export function recall(key) {
  return sessionStorage.getItem(`${status.folder} ${key}`);
}

/**
 * @param {string} key
 * @param {string | null} value Null forgets it.
 */
export function remember(key, value) {
  if (value === null) sessionStorage.removeItem(`${status.folder} ${key}`);
  else sessionStorage.setItem(`${status.folder} ${key}`, value);
}

/**
 * A labelled control. `value` reads it, and `clear` forgets what it held.
 * @template {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} C
 * @param {C} control
 * @param {string} key
 * @param {string} label
 * @param {{about?: string, initial?: string}} options
 */
export function field(control, key, label, { about, initial } = {}) {
  control.dataset.initial = initial ?? control.value;
  control.value = recall(key) ?? control.dataset.initial;
  control.dataset.key = key;
  control.id = `field-${++fieldCount}`;
  const remark = about && h("small", { id: `${control.id}-about` }, about);
  if (remark) control.setAttribute("aria-describedby", remark.id);
  control.addEventListener("input", () => remember(key, control.value));
  return {
    control,
    element: h("div", { class: "field" }, h("label", { for: control.id }, label), control, remark),
    value: () => control.value.trim(),
    clear() {
      remember(key, null);
      // The form may have been drawn anew while its work was done.
      const shown = /** @type {C | null} */ (document.querySelector(`[data-key="${CSS.escape(key)}"]`));
      if (shown) shown.value = shown.dataset.initial ?? "";
    },
  };
}

/** @param {string} placeholder */
export function line(placeholder = "") {
  return h("input", { type: "text", placeholder, autocomplete: "off", spellcheck: "false" });
}

/** @param {Record<string, string>} options Labels, by their values. */
export function choices(options) {
  return h("select", {}, Object.entries(options).map(([value, label]) => h("option", { value }, label)));
}

/**
 * @param {Blob} file
 * @returns {Promise<string>}
 */
function inBase64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^.*?base64,|^data:$/, ""));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

/** @type {Map<string, ReturnType<typeof fileList>>} */
const fileLists = new Map();

/**
 * A list of starting files, each uploaded or typed, with its path in the home. A form that is drawn anew gets the same.
 * @param {string} key
 */
export function startingFiles(key) {
  const list = fileLists.get(key) ?? fileList(key);
  fileLists.set(key, list);
  return list;
}

/** @param {string} key */
function fileList(key) {
  /** @type {{path: string, text?: string, base64?: string}[]} */
  let files = JSON.parse(recall(key) ?? "[]");
  const list = h("div", { class: "stack" });

  function save() {
    try {
      remember(key, JSON.stringify(files));
    } catch {
      // The browser stores only a few megabytes. Larger uploads are still on the person's disk.
      remember(key, JSON.stringify(files.filter((file) => file.base64 === undefined)));
    }
  }

  /**
   * @param {(typeof files)[0]} file
   * @param {number} at
   */
  function entry(file, at) {
    const path = h("input", { class: "mono grow", value: file.path, "aria-label": `Path of file ${at + 1}` });
    const text = h("textarea", { class: "mono", rows: 4, "aria-label": `Text of file ${at + 1}` }, file.text);
    const isTyped = file.base64 === undefined;
    function oninput() {
      Object.assign(file, { path: path.value }, isTyped && { text: text.value });
      save();
    }
    const remove = button("Remove", () => change(files.filter((other) => other !== file)), { about: `file ${at + 1}` });
    return h("div", { class: "stack", oninput }, row(path, remove), isTyped && text);
  }

  /** @param {typeof files} next */
  function change(next) {
    files = next;
    save();
    fill(list, files.map(entry));
  }

  const picker = h("input", { type: "file", multiple: true, class: "unseen" });
  async function upload() {
    for (const file of Array.from(picker.files ?? [])) {
      const base64 = await inBase64(file);
      change([...files, { path: `Documents/${file.name}`, base64 }]);
    }
    picker.value = "";
  }
  picker.addEventListener("change", () => upload().catch(complain));
  change(files);

  const adding = row(
    h("label", { class: "button" }, "Upload files", picker),
    button("Write a text file", () => change([...files, { path: "Documents/notes.txt", text: "" }])),
  );
  return {
    element: h("fieldset", {}, h("legend", {}, "Starting files"), h("div", { class: "stack" }, list, adding)),
    value: () =>
      Promise.all(
        files.map(async ({ path, text, base64 }) => ({
          path,
          base64: base64 ?? await inBase64(new Blob([text ?? ""])),
        })),
      ),
    clear: () => change([]),
  };
}

/**
 * A section that is closed at first, and stays as the person left it.
 * @param {string} summary
 * @param {import("../parts/dom.js").Content[]} content
 */
export function more(summary, ...content) {
  const body = h("div", { class: "stack" }, ...content);
  const details = h(
    "details",
    { open: recall(summary) === "open" },
    h("summary", { "data-key": summary }, summary),
    body,
  );
  details.addEventListener("toggle", () => remember(summary, details.open ? "open" : null));
  return details;
}
