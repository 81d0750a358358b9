// The bar at the foot of the page, with each job's progress and then its outcome.

import { fill, h } from "../parts/dom.js";
import { button, capitalized, notice, row } from "../parts/widgets.js";
import { call, follow, refresh, status } from "./api.js";

/** The lanes of the jobs that views start by themselves. One is shown only if it takes a while. */
const UNASKED = ["count", "check"];

/** @param {import("./types.js").Job} job */
function jobLine({ id, title, stage, parts, outcome }) {
  const stop = () => call("stop", { job: id }).then(refresh);
  if (!outcome) {
    const progress = h("progress", { "aria-label": title, value: parts?.[0], max: parts?.[1] });
    const counts = parts && ` ${parts[0].toLocaleString("en")} of ${parts[1].toLocaleString("en")}`;
    const words = h(
      "p",
      { class: "grow" },
      h("strong", {}, title),
      h("span", { class: "dim" }, stage && ` ${stage}`, counts),
    );
    return notice("plain", row(progress, words, button("Stop", stop, { kind: "small", about: title })));
  }
  if (!outcome.said) return null;
  const notes = outcome.notes.map((note) => h("p", { class: "text dim" }, capitalized(note)));
  const words = h(
    "div",
    { class: "grow" },
    h("p", { class: "text" }, h("strong", {}, `${title}: `), outcome.said),
    notes,
  );
  return notice(outcome.is_bad ? "bad" : "plain", row(words, button("Dismiss", stop, { kind: "small", about: title })));
}

/** Takes away what jobs that went well have told. The person has seen it, and is going to another view. */
export function dismissGoodNews() {
  for (const { id, outcome } of status.jobs) {
    // If this fails, the news only stays longer.
    if (outcome?.said && !outcome.is_bad) call("stop", { job: id }).catch(() => {});
  }
}

/** @param {HTMLElement} tray */
export function showJobs(tray) {
  /** @type {Map<number, number>} When each job was first seen. */
  const since = new Map();
  /** @param {import("./types.js").Job} job */
  function isWorthShowing({ id, lane, outcome }) {
    const first = since.get(id) ?? performance.now();
    since.set(id, first);
    return outcome || !UNASKED.includes(lane) || performance.now() - first > 1000;
  }
  follow(
    new AbortController().signal,
    (status) => status.jobs.filter(isWorthShowing),
    (jobs) => fill(tray, jobs.map(jobLine)),
  );
}
