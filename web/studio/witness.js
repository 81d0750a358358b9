// Exporting a task, and its witness: the proof in a fresh computer that it can be done and is graded rightly.

import { fill, h } from "../parts/dom.js";
import { badge, button, card, complain, hint, notice, row, verdicts } from "../parts/widgets.js";
import { call, fetchFile, follow, isRunning, onJobEnd, start } from "./api.js";
import { choices, field, line, more } from "./forms.js";
import { figure } from "./pictures.js";
import { taskHeading, taskIn } from "./places.js";

/** @typedef {{name: string, screenshot: string | null, checks: import("../parts/widgets.js").Verdict[]}} State */
/** @typedef {{stage: string, expected: string, outcome: string, ok: boolean, problem: string | null, states: State[]}} Stage */
/** @typedef {{passed: boolean, at: string, distribution: string, differences: string[], stages: Stage[]}} Witness */

/** @type {Record<string, string>} */
const STAGES = {
  seed: "At the start",
  after_edit: "After your steps",
  near_miss: "Near misses",
  after_reset: "After a reset",
};

/**
 * The flags of `rea export`, which regrading needs too.
 * @param {string} place
 */
export function exportFlags(place) {
  const kinds = { "": "Refuse to export", yes: "Export them, marked as unreviewed" };
  const unreviewed = field(choices(kinds), `${place} unreviewed`, "If tasks are not signed");
  const packages = field(line(), `${place} packages`, "Extra packages", {
    about: "What the app needs, and does not depend on.",
  });
  const safe = field(h("textarea", { class: "mono", rows: 2 }), `${place} safe`, "Files that are safe to ship", {
    about: "Paths in the home, one on a line, of files that only look like a secret or a copy of the answer.",
  });
  const python = field(line(), `${place} python`, "Tasks whose goals in Python may ship", {
    about: "agentenv runs them on the machine of whoever grades.",
  });
  return {
    element: more("Export options", [unreviewed, packages, safe, python].map((it) => it.element)),
    value: () => ({
      unreviewed: Boolean(unreviewed.value()),
      extra_packages: packages.value(),
      safe_to_ship: safe.value(),
      allow_python: python.value(),
    }),
  };
}

/**
 * @param {Stage} stage
 * @param {string} bundle
 */
function stageCard({ stage, expected, outcome, ok, problem, states }, bundle) {
  const standing = ok
    ? badge(states.length ? "good" : "plain", states.length ? `${outcome}, as it should` : outcome)
    : badge("bad", outcome);
  return card(
    [STAGES[stage] ?? stage, standing],
    problem && notice("bad", h("p", { class: "text" }, `Expected: ${expected}. Found: ${problem}`)),
    states.map((
      { name, screenshot, checks },
    ) => [screenshot ? figure(`${bundle}/${screenshot}`, name) : h("h3", {}, name), verdicts(checks)]),
  );
}

/** @param {string} place */
async function downloadReport(place) {
  const href = URL.createObjectURL(await fetchFile("report", { place }));
  h("a", { href, download: "report.html" }).click();
  URL.revokeObjectURL(href);
}

/** @type {import("./places.js").View} */
export async function showWitness(root, params, signal) {
  const name = taskIn(params);
  const flags = exportFlags(name.place);
  const [bar, stages] = [h("div", { class: "stack" }), h("div", { class: "gallery stages" })];
  /** @type {{bundle: string, witness?: Witness | null}} */
  let shown = { bundle: "" };
  /** @type {import("./types.js").Row | undefined} */
  let listed;

  function standing() {
    const { witness } = shown;
    if (isRunning(name.place)) return [badge("plain", "At work"), hint("The foot of the page shows how far it is.")];
    if (!witness) {
      return [
        badge("plain", "Not witnessed"),
        hint("A witness replays your steps in a fresh computer, and checks each reward."),
      ];
    }
    const when = hint(
      `On ${witness.distribution}, at ${new Date(witness.at).toLocaleString()}. The bundle is ${shown.bundle}.`,
    );
    if (!witness.passed) return [badge("bad", "Witness failed"), when];
    if (listed?.need === "nothing") return [badge("good", "Witnessed"), when];
    return [badge("doubt", "Out of date"), hint(listed?.why || "The task has changed since this witness.")];
  }

  function drawBar() {
    const disabled = isRunning(name.place);
    const hasCapture = listed?.has_capture ?? true;
    const body = () => ({ ...name, flags: flags.value() });
    fill(
      bar,
      row(
        h("div", { class: "row grow", role: "status" }, standing()),
        shown.witness && button("Download the report", () => downloadReport(name.place)),
        hasCapture && button("Export", () => start("export", body()), { disabled }),
        button(hasCapture ? "Export and witness" : "Witness", () => start("witness", body()), {
          kind: "primary",
          shortcut: "w",
          disabled,
        }),
      ),
      shown.witness?.differences.map((difference) => hint(difference)),
    );
  }

  async function load() {
    const [witnessed, overview] = await Promise.all([call("witnessed", name), call("overview")]);
    /** @type {import("./types.js").Row[]} */
    const rows = overview.rows;
    [shown, listed] = [witnessed, rows.find((it) => it.place === name.place && it.task === name.task)];
    drawBar();
    fill(stages, shown.witness?.stages.map((stage) => stageCard(stage, shown.bundle)));
  }

  fill(root, taskHeading(name, "witness"), bar, stages, flags.element);
  await load();
  follow(signal, () => isRunning(name.place), (isBusy) => isBusy && drawBar());
  onJobEnd(signal, (job) => job.lane === name.place && load().catch(complain));
}
