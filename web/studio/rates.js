// The pass rates of all the folder's episodes, by policy and by task.

import { fill, h } from "../parts/dom.js";
import { badge, button, card, complain, counted, hint, rounded, row, tile } from "../parts/widgets.js";
import { call, onJobEnd, start } from "./api.js";
import { chart, percent, rateBar, table } from "./chart.js";
import { more } from "./forms.js";
import { address } from "./places.js";

/** @typedef {import("./types.js").Stats} Stats */

/** How many tasks are drawn at a time. */
const PAGE = 100;

/**
 * The episodes that were left out, each with the reason.
 * @param {import("./types.js").Skipped} skipped
 * @param {string} because
 */
export function skippedList({ count, first }, because) {
  const items = first.map(({ episode, why }) =>
    h("li", {}, h("div", {}, h("a", { href: address("episode", { episode }) }, episode), h("small", {}, why)))
  );
  return count > 0 && more(`${counted(count, "episode")} ${because}`, h("ul", { class: "marked" }, items));
}

/**
 * @param {import("./types.js").TaskRate} rate
 * @param {import("./types.js").Row[]} tasks
 */
function taskRow(rate, tasks) {
  const place = tasks.find((it) => it.name === rate.bundle && it.task === rate.task)?.place ?? "";
  const href = address("groups", { place, task: rate.task, bundle: rate.bundle ?? "" });
  return h(
    "tr",
    {},
    h(
      "th",
      { scope: "row" },
      h("a", { href, "data-key": href }, rate.task),
      " ",
      h("span", { class: "dim" }, rate.bundle),
    ),
    h("td", {}, rateBar(rate)),
    h("td", { class: "number" }, rate.mean_score === null ? "–" : rounded(rate.mean_score)),
    h("td", {}, rate.difficulty && badge("doubt", rate.difficulty === "too_easy" ? "Too easy" : "Too hard")),
    h(
      "td",
      { class: "number" },
      h("a", { class: "button small", href, "aria-label": `Groups: ${rate.task}` }, "Groups"),
    ),
  );
}

function noEpisodes() {
  return h(
    "section",
    { class: "card welcome" },
    h("h2", {}, "No episodes yet"),
    hint("Have an agent's runs kept in this folder, and they appear here."),
    h("p", {}, h("code", {}, "rea pool exported/NAME --trajectories runs")),
  );
}

/** @type {import("./places.js").View} */
export async function showRates(root, _params, signal) {
  const body = h("div", { class: "stack" });
  let most = PAGE;

  function showMore() {
    most += PAGE;
    return load();
  }

  async function load() {
    /** @type {[Stats | null, {rows: import("./types.js").Row[]}]} */
    const [stats, { rows }] = await Promise.all([call("stats"), call("overview")]);
    if (!stats) return fill(body, hint("They have not been counted yet."));
    if (!stats.episodes) return fill(body, noEpisodes(), skippedList(stats.skipped, "cannot be read"));
    const hardestFirst = stats.tasks.sort((one, other) => (one.pass_rate ?? 0) - (other.pass_rate ?? 0));
    fill(
      body,
      h(
        "div",
        { class: "tiles" },
        tile(
          stats.episodes,
          `episodes in ${
            stats.folders.length === 1 ? stats.folders[0] || "this folder" : counted(stats.folders.length, "folder")
          }`,
        ),
        tile(stats.pass_rate === null ? "–" : percent(stats.pass_rate), "pass"),
        tile(stats.mean_score === null ? "–" : rounded(stats.mean_score), "mean reward"),
        tile(stats.ungraded, "could not be graded"),
        tile(stats.abandoned, "abandoned"),
      ),
      card(["By policy", h("span", { class: "dim" }, "with 95% intervals")], chart(stats.policies)),
      table(
        ["Task", "Pass rate", "#Mean reward", "Difficulty", "#Next"],
        hardestFirst.slice(0, most).map((rate) => taskRow(rate, rows)),
      ),
      stats.tasks.length > most && row(button("Show more", showMore)),
      skippedList(stats.skipped, "cannot be read"),
    );
  }

  fill(
    root,
    row(h("h1", { class: "grow" }, "Episodes"), button("Count again", () => start("count", { again: true }))),
    body,
  );
  onJobEnd(signal, () => load().catch(complain));
  await load();
  await start("count");
}
