// Trying a task by hand, seeing its reward, and keeping the attempt as an example.

import { fill, h } from "../parts/dom.js";
import { button, capitalized, card, hint, notice, reward, row } from "../parts/widgets.js";
import { call, follow, isRunning, run } from "./api.js";
import { desktop, inputSent } from "./desktop.js";
import { field, line } from "./forms.js";
import { address, linkButton, taskHeading, taskIn } from "./places.js";

/** @typedef {import("./types.js").Attempt} Attempt */

/** @param {Attempt} attempt */
function promptCard({ place, task, index, prompt }) {
  const answer = field(line(), `${place} ${task} answer`, "Your answer", {
    about: "Only if the prompt asks a question.",
  });
  /** @param {object} reply */
  const grade = (reply) => inputSent().then(() => run("grade", reply));
  return card(
    index === null ? "The task" : `Instance ${index}`,
    h("blockquote", {}, prompt),
    answer.element,
    row(
      button("Grade", () => grade({ answer: answer.value() || undefined }), { kind: "primary" }),
      button("It cannot be done", () => grade({ declined: true })),
    ),
    row(
      button("Start over", () => run("try", { place, task, index })),
      button("Stop the computer", () => run("end-attempt")),
    ),
  );
}

/** @param {Attempt} attempt */
function gradeCard({ place, task, grade, has_capture }) {
  if (!grade) return null;
  const why = field(line(), `${place} ${task} why`, "Why", { about: "Optional. It goes into the task file." });
  /** @param {boolean} passes */
  const keep = (passes) => run("keep-attempt", { passes, why: why.value() }).then(why.clear);
  const kept = grade.kept && notice(
    grade.kept.open.length ? "doubt" : "good",
    h("p", {}, `Kept as an example that must ${grade.kept.passes ? "pass" : "fail"}.`),
    grade.kept.open.map((reason) => h("p", { class: "text" }, `${capitalized(reason)}.`)),
    grade.kept.open.length > 0 && row(linkButton("Mend the goals", address("review", { place, task }))),
  );
  return [
    h("section", { class: "card", "aria-label": "Reward" }, reward(grade)),
    has_capture && card(
      "Keep it as an example",
      why.element,
      row(button("It should pass", () => keep(true)), button("It should fail", () => keep(false))),
      kept,
    ),
  ];
}

/**
 * Shows the running attempt until `signal` ends it.
 * @param {HTMLElement} holder
 * @param {AbortSignal} signal
 */
function showRunning(holder, signal) {
  const screen = desktop("try", signal);
  const [panel, stale] = [h("div", { class: "stack" }), h("div")];
  fill(holder, h("div", { class: "split" }, screen.element, h("div", { class: "stack" }, stale, panel)));
  screen.focus();
  follow(signal, (status) => status.attempt, async (attempt) => {
    if (!attempt) return;
    fill(panel, promptCard(attempt), gradeCard(attempt));
    const version = await call("version", attempt).catch(() => attempt.version);
    const words = "The task file has changed since this computer started. Start over to be graded by it.";
    fill(stale, version !== attempt.version && notice("doubt", words));
  });
  follow(signal, () => isRunning("try"), (isBusy) => panel.setAttribute("aria-busy", String(isBusy)));
}

/** @type {import("./places.js").View} */
export function showAttempt(root, params, signal) {
  const name = taskIn(params);
  const index = params.has("index") ? Number(params.get("index")) : null;
  const holder = h("div");
  fill(root, taskHeading(name, "try"), holder);

  let open = new AbortController();
  signal.addEventListener("abort", () => open.abort());
  /** @param {import("./types.js").Status} status */
  function pick({ attempt }) {
    const isOwn = attempt?.place === name.place && attempt.task === name.task &&
      (index === null || attempt.index === index);
    return isOwn ? null : { other: attempt?.task, isStarting: isRunning("try") };
  }
  follow(signal, pick, (absent) => {
    open.abort();
    open = new AbortController();
    if (!absent) return showRunning(holder, open.signal);
    const label = absent.isStarting ? "Starting…" : "Start the computer";
    fill(
      holder,
      h(
        "section",
        { class: "card welcome" },
        h("h2", {}, index === null ? "Do the task by hand" : `Do instance ${index} by hand`),
        hint(
          "You get the computer that an agent gets, and the reward that it would. Try a right way that you did not show, or a slip.",
        ),
        absent.other && hint(`This ends your attempt at ${absent.other}.`),
        row(button(label, () => run("try", { ...name, index }), { kind: "primary", disabled: absent.isStarting })),
      ),
    );
  });
}
