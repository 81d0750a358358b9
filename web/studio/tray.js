// The bar at the foot of the page, with each job's progress and then its outcome.

import { fill, h } from "../parts/dom.js";
import { button, capitalized, notice, row } from "../parts/widgets.js";
import { call, follow, refresh } from "./api.js";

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

/** @param {HTMLElement} tray */
export function showJobs(tray) {
  follow(new AbortController().signal, (status) => status.jobs, (jobs) => fill(tray, jobs.map(jobLine)));
}
