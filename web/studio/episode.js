// Stepping through one episode, with each action drawn on the screenshot that the agent saw.

import { fill, h, svg } from "../parts/dom.js";
import { button, card, complain, hint, notice, reward, row, showPicture } from "../parts/widgets.js";
import { call, fetchFile } from "./api.js";
import { labelling } from "./groups.js";

/** @typedef {{action?: string, coordinate?: unknown, start_coordinate?: unknown, path?: unknown, region?: unknown}} Action */
/** @typedef {{picture: string | null, thought: string, actions: (Action | null)[], error: string}} Step */

/**
 * An agent may have sent anything as a point.
 * @param {unknown} value
 * @param {number} length
 * @returns {value is number[]}
 */
function isNumbers(value, length) {
  return Array.isArray(value) && value.length === length && value.every(Number.isFinite);
}

/** @param {Action | null} action */
function shapesOf(action) {
  const { start_coordinate, coordinate, path, region } = action ?? {};
  const given = [start_coordinate, ...Array.isArray(path) ? path : [], coordinate];
  const points = /** @type {number[][]} */ (given.filter((point) => isNumbers(point, 2)));
  const [x, y] = points.at(-1) ?? [];
  return [
    points.length > 1 && svg("polyline", { points: points.join(" ") }),
    points.length > 0 && [18, 2].map((r) => svg("circle", { cx: x, cy: y, r })),
    isNumbers(region, 4) &&
    svg("rect", { x: region[0], y: region[1], width: region[2] - region[0], height: region[3] - region[1] }),
  ];
}

/** @param {Step} step */
function inWords({ actions }) {
  const told = actions.map((action) => {
    if (typeof action?.action !== "string") return JSON.stringify(action);
    const { action: name, ...rest } = action;
    return [name, ...Object.values(rest).map((value) => JSON.stringify(value))].join(" ");
  });
  return told.join("\n") || "The end";
}

/** @param {string} episode */
function evidenceOf(episode) {
  const text = h("pre", {}, "Reading the files…");
  const details = h("details", {}, h("summary", {}, "What it changed, and the data that this bears on"), text);
  const load = () =>
    call("evidence", { episode }).then((evidence) => fill(text, evidence), (error) => fill(text, error.message));
  details.addEventListener("toggle", load, { once: true });
  return details;
}

/** @type {import("./places.js").View} */
export async function showEpisode(root, params) {
  const episode = params.get("episode") ?? "";
  const shown = await call("episode", { episode });
  const { record, grade } = shown;
  /** @type {Step[]} */
  const steps = [...shown.steps, { picture: shown.last_picture, thought: "", actions: [], error: "" }];
  const image = h("img", { class: "shot", alt: "The screen that the agent saw" });
  const [drawing, caption] = [svg("svg", { "aria-hidden": "true" }), h("figcaption", { class: "clipped" })];
  const [position, remarks, timeline] = [
    h("span", { class: "dim", role: "status" }),
    h("div", { class: "stack" }),
    h("ol", { class: "timeline" }),
  ];
  let current = 0;
  image.addEventListener(
    "load",
    () => drawing.setAttribute("viewBox", `0 0 ${image.naturalWidth} ${image.naturalHeight}`),
  );

  /** @param {number} wanted */
  async function turnTo(wanted) {
    const at = current = Math.max(0, Math.min(steps.length - 1, wanted));
    const step = steps[at];
    params.set("step", String(at + 1));
    history.replaceState(null, "", `#/episode?${params}`);
    for (const [other, item] of [...timeline.querySelectorAll("button")].entries()) {
      item.setAttribute("aria-current", String(other === at));
      if (other === at) item.scrollIntoView({ block: "nearest" });
    }
    const file = step.picture && await fetchFile("picture", { path: step.picture });
    if (at !== current) return;
    if (file) showPicture(image, file);
    else image.removeAttribute("src");
    fill(drawing, step.actions.flatMap(shapesOf));
    fill(caption, inWords(step));
    fill(position, at < steps.length - 1 ? `Step ${at + 1} of ${steps.length - 1}` : "The end");
    fill(
      remarks,
      step.thought && card("Its thought", h("p", { class: "text" }, step.thought)),
      step.error && notice("bad", step.error),
    );
  }

  fill(
    timeline,
    steps.map((step, at) => {
      const words = h("span", { class: `mono clipped ${step.error ? "bad" : ""}` }, inWords(step));
      const onclick = () => turnTo(at).catch(complain);
      return h("li", {}, h("button", { type: "button", onclick }, h("span", { class: "dim number" }, at + 1), words));
    }),
  );
  const turning = row(
    button("Back", () => void turnTo(current - 1).catch(complain), { shortcut: "ArrowLeft" }),
    button("Next", () => void turnTo(current + 1).catch(complain), { shortcut: "ArrowRight" }),
    position,
  );
  const screen = shown.no_steps
    ? notice("doubt", `It has no steps to show: ${shown.no_steps}`)
    : [h("figure", { class: "drawn" }, image, drawing, caption), turning];
  const group = params.get("group");
  const outcome = grade
    ? reward({ passed: grade.passed, score: grade.reward, checks: grade.checks, flag: record.flag })
    : hint(record.error ?? "It was abandoned, and so has no reward.");
  const side = h(
    "div",
    { class: "stack" },
    h(
      "section",
      { class: "card", "aria-label": "Reward" },
      outcome,
      group && labelling({ task: params.get("task") ?? "", place: params.get("place") ?? "" }, group, true),
    ),
    !shown.no_steps && card("Steps", timeline),
    shown.instruction && card("It was told", h("p", { class: "text" }, shown.instruction)),
  );
  const about = [record.index !== null && `instance ${record.index}`, record.policy, episode].filter(Boolean).join(
    " · ",
  );
  fill(
    root,
    row(h("h1", {}, record.task), h("span", { class: "dim grow" }, about), button("Go back", () => history.back())),
    h("div", { class: "split" }, h("div", { class: "stack" }, screen, remarks, evidenceOf(episode)), side),
  );
  await turnTo(Number(params.get("step")) - 1 || 0);
}
