// The parts of a review: the prompt beside its goals, the takes and examples, and the audit.

import { h } from "../parts/dom.js";
import { badge, button, card, hint, mark, notice, row } from "../parts/widgets.js";

/** @typedef {import("./types.js").Sheet} Sheet */
/** @typedef {import("./types.js").Audit} Audit */
/** @typedef {import("./types.js").Trial} Trial */
/**
 * Makes the button for one decision, or nothing while the sheet shows changes that are not saved.
 * @typedef {(label: string, about: string, change: object) => HTMLElement | null} Decide
 */

const GUARD = "nothing-else";
const GROUPS = {
  undone: "With one change undone",
  slip: "With a slip in one change",
  junk: "With junk in something new",
  damage: "With damage elsewhere",
  replay: "Replays with a mistake in the steps",
  harmless: "Harmless variants",
};
const MOST_FINDINGS = 30;

/** @param {Trial} trial */
export function agrees(trial) {
  return (trial.failed.length === 0) === trial.is_right;
}

/**
 * @param {Sheet} sheet
 * @param {Decide} decide
 */
export function goalsCard(sheet, decide) {
  const shown = new Set();
  /** @param {import("./types.js").Goal} goal */
  function goalBox({ id, role, demand, written }) {
    if (shown.has(id)) return hint(`${id}, as above`);
    shown.add(id);
    const quote = [written.says].flat().join(" … ");
    const isWholeSentence = sheet.sentences.some(({ text }) => text === quote || text.slice(0, -1) === quote);
    const isOnlyGoal = sheet.goals.length === 1;
    return h(
      "div",
      { class: "goal" },
      row(
        h("strong", { class: "grow" }, id),
        role === "guard" && badge("plain", "Holds at the start"),
        !isOnlyGoal && !sheet.links.length && decide("Free", id, { discard: id }),
      ),
      !isWholeSentence && h("small", {}, `For “${quote}”`),
      h("pre", {}, demand.split("\n").map((line) => h("div", {}, line || " "))),
    );
  }
  const sentences = sheet.sentences.map(({ text, goals, is_context }) => {
    const boxes = sheet.goals.filter((goal) => goals.includes(goal.id)).map(goalBox);
    const none = is_context
      ? hint("No goal checks this.")
      : row(badge("bad", "No goal answers for this"), decide("It needs none", text, { context: text }));
    return h(
      "div",
      { class: "sentence" },
      h("p", { class: "text" }, text),
      h("div", { class: "stack" }, boxes.length ? boxes : none),
    );
  });
  const others = sheet.goals.filter((goal) => !shown.has(goal.id)).map(goalBox);
  return card(
    ["The prompt and its goals", sheet.file && h("span", { class: "dim mono" }, sheet.file)],
    sentences,
    others.length > 0 &&
      h(
        "div",
        { class: "sentence" },
        hint("From a file that the prompt points to"),
        h("div", { class: "stack" }, others),
      ),
  );
}

/**
 * @param {Sheet} sheet
 * @param {Audit | null} audit
 * @param {Decide} decide
 */
export function allowedCard(sheet, audit, decide) {
  const optional = (audit?.requirable ?? []).map(({ id, say }) =>
    h(
      "li",
      {},
      h("div", { class: "grow" }, say, h("small", {}, "The demonstration did this, and no goal demands it.")),
      decide("Require", id, { require: id }),
    )
  );
  const entries = sheet.may_change.map((entry, at) =>
    h("li", {}, h("code", { class: "grow" }, entry), !sheet.links.length && decide("Forbid", entry, { guard: at }))
  );
  return card(
    "What else may change",
    h("ul", { class: "marked" }, optional, entries),
    hint("All else must be as in the seed."),
  );
}

/**
 * @param {Sheet} sheet
 * @param {Decide} decide
 * @param {(state: string) => void} inspect Shows a take's picture and changes.
 */
export function trialsCard(sheet, decide, inspect) {
  const trials = [...sheet.trials].sort((one, other) => Number(agrees(one)) - Number(agrees(other)));
  const items = trials.map((trial) => {
    const { state, is_right, failed, found } = trial;
    const at = Number(/^example (\d+)$/.exec(state)?.[1]) - 1;
    const example = sheet.examples[at];
    const verdict = failed.length ? "fails" : "passes";
    const reasons = failed.map((id, at) =>
      h("small", { class: agrees(trial) ? "clipped" : "text" }, `${id}: ${found?.[at]}`)
    );
    const hasState = state !== "seed" && (!example || example.state);
    const mends = row(
      is_right && hasState && failed.includes(GUARD) && !sheet.links.length &&
        decide("Allow its other changes", state, { allow: state }),
      example && decide("Remove", state, { drop_example: at }),
    );
    return h(
      "li",
      {},
      mark(agrees(trial), agrees(trial) ? "judged rightly" : "misjudged"),
      h(
        "div",
        { class: "grow" },
        h("strong", {}, state),
        agrees(trial)
          ? h("span", { class: "dim" }, ` ${verdict}, as it should`)
          : [" ", badge("bad", `Wrongly ${verdict}`)],
        example?.why && h("small", { class: "text" }, example.why),
        reasons,
        mends,
      ),
      hasState && button("Show", () => inspect(state), { kind: "small", about: state }),
    );
  });
  const count = `${trials.filter(agrees).length} of ${trials.length} judged rightly`;
  return card(
    ["Takes and examples", badge(trials.every(agrees) ? "good" : "bad", count)],
    h("ul", { class: "marked" }, items),
  );
}

/** @param {Audit | string} audit A string says why there is none. */
export function auditCard(audit) {
  if (typeof audit === "string") return card("Audit", hint(audit));
  const groups = Object.entries(GROUPS).map(([group, heading]) => {
    const findings = audit.findings.filter((finding) => finding.group === group);
    if (!findings.length) return null;
    const surprises = findings.filter((finding) => !agrees(finding));
    const [usual, odd] = findings[0].is_right ? ["pass", "Fails"] : ["fail", "Passes"];
    const lines = surprises.slice(0, MOST_FINDINGS).map(({ state }) =>
      h("p", { class: "text" }, h("strong", {}, `${odd}: `), state)
    );
    const rest = surprises.length - lines.length;
    return h(
      "li",
      {},
      h(
        "div",
        { class: "grow stack" },
        row(
          h("span", { class: "grow" }, heading),
          h("span", { class: "dim" }, `${findings.length - surprises.length} of ${findings.length} ${usual}`),
        ),
        lines.length > 0 && notice("doubt", lines, rest > 0 && hint(`And ${rest} more.`)),
      ),
    );
  });
  return card(
    "Audit",
    hint("rea made up these states. Would you judge the listed ones so too?"),
    h("ul", { class: "marked" }, groups),
  );
}
