// Every task, with what it still needs. What is wrong comes first.

import { fill, h } from "../parts/dom.js";
import { badge, button, complain, hint, row } from "../parts/widgets.js";
import { call, onJobEnd, start, status } from "./api.js";
import { rateBar, table } from "./chart.js";
import { address, go, linkButton } from "./places.js";

/** @typedef {import("./types.js").Row} Row */

/** How many rows are drawn at a time. */
const PAGE = 100;

/**
 * For each need: its tone, its words, the filter that has it, and the view that shows it.
 * @type {Record<string, [import("../parts/widgets.js").Tone, string, string, string]>}
 */
const NEEDS = {
  repair: ["bad", "Cannot be read", "Wrong", ""],
  mend: ["bad", "Needs mending", "Wrong", "review"],
  witness_failed: ["bad", "Witness failed", "Wrong", "witness"],
  record: ["doubt", "Has no task yet", "To review", ""],
  draft: ["doubt", "Needs goals", "To review", "review"],
  review: ["doubt", "Needs review", "To review", "review"],
  export: ["plain", "Needs export", "To export", "witness"],
  witness: ["plain", "Needs a witness", "To witness", "witness"],
  nothing: ["good", "Witnessed", "Done", "review"],
};
const FILTERS = ["All", "Wrong", "To review", "To export", "To witness", "Done"];

/** @param {Row} task */
function actionsOf({ place, task, need, has_capture }) {
  const name = { place, task };
  const options = { kind: "small", about: task || place };
  /** @param {string} job @param {string} view */
  const startIn = (job, view) => () => start(job, name).then(() => go(view, view === "record" ? {} : name));
  if (need === "repair") return [];
  if (need === "record") return [button("Record a task", startIn("record-more", "record"), options)];
  if (need === "draft") return [button("Propose goals", startIn("draft", "review"), options)];
  if (need === "review" || need === "mend") return [button("Review", () => go("review", name), options)];
  return [
    has_capture && button("Vary", () => go("instances", name), options),
    need === "export" && has_capture && button("Export", () => start("export", name), options),
    need === "nothing"
      ? button("Try it", () => go("try", name), options)
      : button("Witness", startIn("witness", "witness"), options),
  ];
}

/**
 * @param {Row} task
 * @param {import("./types.js").Rate | undefined} rate
 */
function taskRow(task, rate) {
  const [tone, words, , view] = NEEDS[task.need];
  const href = address(task.has_capture ? view : "witness", { place: task.place, task: task.task });
  const title = view ? h("a", { href, "data-key": href }, task.task) : task.place;
  // A task is not shown as good until it has been graded on its examples.
  const standing = task.is_unchecked && tone === "good"
    ? badge("plain", "Witnessed, not yet checked")
    : badge(tone, words);
  return h(
    "tr",
    {},
    h(
      "th",
      { scope: "row" },
      title,
      " ",
      view && h("span", { class: "dim" }, task.name),
      h("small", { class: "clipped" }, task.prompt),
    ),
    h("td", {}, standing, task.why && h("small", { class: "clipped", title: task.why }, task.why)),
    h("td", { class: "number" }, task.instances || h("span", { class: "dim" }, "–")),
    h("td", {}, rate ? rateBar(rate) : h("span", { class: "dim" }, "–")),
    h("td", { class: "number" }, actionsOf(task).flatMap((action) => [action, " "])),
  );
}

function welcome() {
  return h(
    "section",
    { class: "card welcome" },
    h("h2", {}, "Show a task once"),
    hint(
      "Do it in a real desktop app, here in the page. rea proposes goals for you to review, and then proves them by replay.",
    ),
    row(linkButton(status.recording ? "Go on recording" : "Record a task", address("record"), "primary")),
  );
}

/** @type {import("./places.js").View} */
export async function showOverview(root, _params, signal) {
  /** @type {Row[]} */
  let rows = [];
  /** @type {Map<string, import("./types.js").Rate>} */
  let rates = new Map();
  let [filter, most] = ["All", PAGE];
  const search = h("input", { type: "search", placeholder: "Find a task", "aria-label": "Find a task", oninput: draw });
  const filters = h("div", { class: "row grow", role: "group", "aria-label": "Show" });
  const tools = row(filters, search);
  const list = h("div", { class: "stack tasks" });

  /** @param {string} name */
  const within = (name) => rows.filter((task) => name === "All" || NEEDS[task.need][2] === name);

  /** @param {string} name */
  function filterButton(name) {
    function onclick() {
      [filter, most] = [name, PAGE];
      draw();
    }
    const count = within(name).length;
    const attributes = { type: "button", "aria-pressed": String(name === filter), "data-key": name, onclick };
    return h("button", attributes, name, h("span", { class: name === "Wrong" && count ? "bad" : "dim" }, count));
  }

  function showMore() {
    most += PAGE;
    draw();
  }

  function draw() {
    tools.hidden = !rows.length;
    if (!rows.length) return fill(list, welcome());
    const sought = search.value.toLowerCase();
    const found = within(filter).filter((it) => `${it.place} ${it.task} ${it.prompt}`.toLowerCase().includes(sought));
    const shown = found.slice(0, most).map((task) => taskRow(task, rates.get(`${task.name}/${task.task}`)));
    fill(filters, FILTERS.map(filterButton));
    fill(
      list,
      found.length ? table(["Task", "Standing", "#Instances", "Pass rate", "#Next"], shown) : hint("No task fits."),
      found.length > most && row(button("Show more", showMore), hint(`${most} of ${found.length} are shown.`)),
    );
  }

  async function load() {
    const [overview, stats] = await Promise.all([call("overview"), call("stats")]);
    /** @type {import("./types.js").TaskRate[]} */
    const counted = stats?.tasks ?? [];
    rows = overview.rows;
    rates = new Map(counted.map((rate) => [`${rate.bundle}/${rate.task}`, rate]));
    draw();
  }

  /** Shows the list, and then starts the slow work that fills it in. */
  async function open() {
    await load();
    if (signal.aborted) return;
    await start("count");
    if (rows.some((task) => task.is_unchecked)) await start("check");
  }

  tools.hidden = true;
  fill(
    root,
    row(h("h1", { class: "grow" }, "Tasks"), linkButton("New capture", address("record"), "primary")),
    tools,
    list,
  );
  onJobEnd(signal, (job) => (["count", "check"].includes(job.lane) ? load() : open()).catch(complain));
  // The person may have been in a terminal or an editor.
  addEventListener("focus", () => load().catch(complain), { signal });
  await open();
}
