// A task's template, and the instances that were made from it.

import { fill, h } from "../parts/dom.js";
import { badge, button, card, complain, counted, hint, row } from "../parts/widgets.js";
import { call, onJobEnd, start } from "./api.js";
import { table } from "./chart.js";
import { editor, hasUnsavedEdit } from "./editor.js";
import { field } from "./forms.js";
import { figure } from "./pictures.js";
import { address, linkButton, taskHeading, taskIn } from "./places.js";

/** @typedef {{index: number, prompt: string, dropped?: string | null, picture?: string | null}} Instance */
/** @typedef {{has_capture: boolean, path: string, template: import("./types.js").Text | null, count: number, rows: Instance[]}} Family */

/** The most screenshots of dropped instances that are fetched. */
const MOST_PICTURES = 12;

/** @type {import("./places.js").View} */
export async function showInstances(root, params, signal) {
  const name = taskIn(params);
  const [making, template, list] = [h("div"), h("div"), h("div", { class: "stack" })];
  /** @type {ReturnType<typeof editor> | undefined} */
  let editing;

  /**
   * @param {Instance} instance
   * @param {number} at
   */
  function instanceRow({ index, prompt, dropped, picture }, at) {
    const why = dropped &&
      [
        h("small", { class: "text" }, dropped),
        picture && at < MOST_PICTURES && figure(picture, "The screen as it failed"),
      ];
    return h(
      "tr",
      {},
      h("th", { scope: "row", class: "number" }, index),
      h("td", {}, h("p", { class: "text" }, prompt), why),
      h(
        "td",
        {},
        dropped
          ? badge("bad", "Dropped")
          : linkButton("Try it", address("try", { ...name, index: String(index) }), "small"),
      ),
    );
  }

  /** @param {Family} family */
  function makingCard({ path, template }) {
    const about = hint(
      "An instance is this task with other values. rea proves each one by replaying your steps with those values.",
    );
    if (!template) {
      return card(
        "Vary the task",
        about,
        row(button("Propose params", () => start("vary", { ...name, count: 0 }), { kind: "primary" })),
      );
    }
    const count = field(h("input", { type: "number", min: 1 }), `${path} count`, "How many in all", { initial: "10" });
    function vary() {
      if (hasUnsavedEdit(path)) throw new Error("the template has an edit that is not saved");
      if (!/^[1-9]\d*$/.test(count.value())) throw new Error("give the number of instances, such as 10");
      return start("vary", { ...name, count: Number(count.value()) });
    }
    return card("Vary the task", about, count.element, row(button("Make instances", vary, { kind: "primary" })));
  }

  /** @param {Family} family */
  function draw(family) {
    fill(making, family.has_capture && makingCard(family));
    if (family.template && editing) {
      editing.update(family.template);
    } else if (family.template) {
      editing = editor(family.path, family.template, {
        save: (edit) => call("save-template", { ...name, ...edit }).finally(load),
      });
      fill(template, editing.element);
    }
    const shown = family.rows.length < family.count ? `, of which ${family.rows.length} are listed` : "";
    fill(
      list,
      hint(counted(family.count, "instance"), shown),
      family.count > 0 && table(["#No.", "Prompt", "Proof"], family.rows.map(instanceRow)),
    );
  }

  const load = () => call("instances", name).then(draw);
  fill(
    root,
    taskHeading(name, "instances"),
    h("div", { class: "halves" }, h("div", { class: "stack" }, making, list), template),
  );
  onJobEnd(signal, (job) => job.lane === name.place && load().catch(complain));
  addEventListener("focus", () => load().catch(complain), { signal });
  await load();
}
