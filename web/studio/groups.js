// One task's episodes, in groups that did the same, with the likeliest mistakes of the grader first.

import { fill, h } from "../parts/dom.js";
import {
  badge,
  button,
  capitalized,
  card,
  complain,
  counted,
  hint,
  notice,
  rounded,
  row,
  verdicts,
} from "../parts/widgets.js";
import { call, isRunning, onJobEnd, run, start, status } from "./api.js";
import { chart } from "./chart.js";
import { field, line } from "./forms.js";
import { address, linkButton, taskHeading, taskIn } from "./places.js";
import { skippedList } from "./rates.js";
import { exportFlags } from "./witness.js";

/** @typedef {import("./types.js").Group} Group */
/** @typedef {{task: string, place: string}} OfTask The task as BUNDLE/TASK, and its capture or bundle. */

/**
 * The buttons that make a group an example of its task.
 * @param {OfTask} of
 * @param {string} group
 * @param {boolean} hasKeys Whether `p` and `f` press them.
 */
export function labelling(of, group, hasKeys) {
  const why = field(line("Why (optional)"), `why ${group}`, "Why");
  why.control.setAttribute("aria-label", `Why: group ${group}`);
  why.control.classList.add("grow");
  /** @param {boolean} passes */
  const label = (passes) => run("label", { ...of, group, passes, why: why.value() });
  return row(
    why.control,
    button("Should pass", () => label(true), { about: `group ${group}`, shortcut: hasKeys ? "p" : undefined }),
    button("Should fail", () => label(false), { about: `group ${group}`, shortcut: hasKeys ? "f" : undefined }),
  );
}

/**
 * @param {Group} group
 * @param {OfTask} of
 * @param {boolean} canLabel
 * @param {boolean} hasKeys
 */
function groupCard(group, of, canLabel, hasKeys) {
  const { id, size, passed, has, lacks, opinion, label } = group;
  /** @param {string} heading @param {string[]} lines */
  const part = (heading, lines) =>
    lines.length > 0 && h("div", {}, h("h3", {}, heading), h("pre", {}, lines.join("\n")));
  /** @param {string} who @param {import("./types.js").Opinion | null} said */
  const told = (who, said) =>
    said && notice("plain", h("p", { class: "text" }, h("strong", {}, `${who}: ${said.verdict}. `), said.why));
  const members = group.members.map(({ episode, policy, reward }, at) => {
    const href = address("episode", { episode, ...(canLabel && { ...of, group: id }) });
    return h(
      "a",
      { class: "button small", href, title: episode },
      `Episode ${at + 1}`,
      h("span", { class: "dim" }, policy ?? `reward ${rounded(reward)}`),
    );
  });
  return card(
    [
      badge(passed === size ? "good" : passed ? "doubt" : "bad", `Reward ${rounded(group.mean_score)}`),
      h(
        "span",
        { class: "grow" },
        `${counted(size, "episode")}: `,
        h("span", { class: "dim" }, capitalized(group.words)),
      ),
      group.disagrees && badge("bad", "Disputed"),
      h("span", { class: "dim mono" }, id),
    ],
    part("Unlike the demonstration, it has", has),
    part("It lacks", lacks),
    group.failures.length > 0 && verdicts(group.failures),
    told("Second opinion", opinion),
    told("Label", label),
    row(members),
    canLabel && labelling(of, id, hasKeys),
  );
}

/** @type {import("./places.js").View} */
export async function showGroups(root, params, signal) {
  const name = taskIn(params);
  const [bar, charts, list] = [h("div"), h("div", { class: "stack" }), h("div", { class: "stack" })];
  const flags = exportFlags(name.place);
  fill(
    root,
    taskHeading(name, "groups"),
    bar,
    h("div", { class: "split wide" }, list, h("div", { class: "stack" }, charts, name.place && flags.element)),
  );

  /** @type {{rows: import("./types.js").Row[]}} */
  const { rows } = await call("overview");
  const listed = rows.find((it) => it.place === name.place && it.task === name.task);
  const bundle = params.get("bundle") ?? listed?.name;
  const of = { task: bundle ? `${bundle}/${name.task}` : name.task, place: name.place };
  const canLabel = Boolean(listed?.has_capture);
  let hasAsked = false;

  async function load() {
    /** @type {[import("./types.js").Stats | null, {episodes: number, count: number, groups: Group[], skipped: import("./types.js").Skipped} | null]} */
    const [stats, grouped] = await Promise.all([call("stats"), call("groups", of)]);
    const rate = stats?.tasks.find((it) => it.task === name.task && (it.bundle ?? "") === (bundle ?? ""));
    if (!rate) return fill(list, hint(stats ? "This task has no episodes in this folder." : "Counting the episodes…"));
    const graders = Object.keys(rate.graders).length;
    fill(
      charts,
      card("By policy", chart(rate.policies)),
      card("By goal", chart(rate.goals)),
      graders > 1 && notice("doubt", `These rewards are from ${graders} graders. Regrade to have one's.`),
    );
    fill(
      bar,
      row(
        h(
          "p",
          { class: "dim grow" },
          grouped &&
            `${counted(grouped.episodes, "episode")} in ${
              counted(grouped.count, "group")
            }. The likeliest mistakes of the grader come first.`,
        ),
        button("Group again", () => start("group", of)),
        status.has_reviewer && button("Ask for second opinions", () => start("ask-opinions", of)),
        canLabel && linkButton("Mend the goals", address("review", name)),
        listed &&
          button("Regrade", () => start("regrade", { ...of, flags: flags.value() }), {
            kind: "primary",
            shortcut: "r",
          }),
      ),
    );
    if (grouped) {
      const next = grouped.groups.find((group) => !group.label);
      const rest = grouped.count - grouped.groups.length;
      const cards = grouped.groups.map((group) => groupCard(group, of, canLabel, group === next));
      fill(
        list,
        cards,
        rest > 0 && hint(`And ${rest} more, which rea episodes groups lists.`),
        skippedList(grouped.skipped, "in no group"),
      );
    } else {
      fill(list, hint("The episodes have not been grouped yet."));
    }
    const isStale = !grouped || grouped.episodes + grouped.skipped.count < rate.runs;
    if (isStale && !hasAsked && !isRunning("episodes") && !signal.aborted) {
      hasAsked = true;
      await start("group", of);
    }
  }

  onJobEnd(signal, () => load().catch(complain));
  await load();
  await start("count");
}
