// A guided capture: the live desktop, beside what to do next.

import { fill, h } from "../parts/dom.js";
import { badge, button, card, counted, hint, notice, row } from "../parts/widgets.js";
import { follow, isRunning, run } from "./api.js";
import { desktop, inputSent } from "./desktop.js";
import { choices, field, line, more, remember, startingFiles } from "./forms.js";
import { changeList } from "./pictures.js";
import { go } from "./places.js";
import { newCapture } from "./starting.js";

/** @typedef {import("./types.js").Recording} Recording */
/** @typedef {import("./types.js").Take} Take */

const STEPS = ["Set up", "Name a task", "Do it", "Keep the take"];
const PHASES = ["setup", "between", "take", "ended"];
const REPLIES = { "": "Only does the task", answer: "Answers a question", decline: "Says that it cannot be done" };
const ANSWER_TYPES = {
  "": "Tell it from the answer",
  text: "Text",
  number: "Number",
  day: "Day",
  time: "Time",
  yes_no: "Yes or no",
  list: "List, in order",
  set: "List, in any order",
};

/**
 * Runs a step of the recording, after the input that came before it.
 * @param {string} name
 * @param {object} body
 */
async function step(name, body = {}) {
  await inputSent();
  return run(name, body);
}

/** @param {Recording} recording */
function setupPanel({ place, command, starting }) {
  const commands = field(h("textarea", { class: "mono", rows: 2 }), `${place} command`, "Command", {
    initial: starting ? "" : command,
    about: "If you have saved a new document, add its path here, so that every attempt starts with it open.",
  });
  const files = startingFiles("setup files");
  async function restart() {
    if (!await step("restart", { commands: commands.value(), files: await files.value() })) return;
    commands.clear();
    files.clear();
  }
  async function takeSeed() {
    const isEdited = commands.value() !== (starting ? "" : command) || (await files.value()).length > 0;
    if (isEdited) throw new Error("the files or the command below are not applied yet. Press Restart the app first");
    await step("take-seed");
  }
  const cancel = () => confirm("Discard this setup, and all that you did in it?") && step("finish");
  return card(
    starting ? `Set up the start of ${starting}` : "Set up the start",
    h("p", {}, "Bring the app to where every attempt should begin. Turn off any welcome dialog, and save."),
    hint("Do not do the task yet. If the app is fine as it is, take the seed now."),
    row(button("Take the seed", takeSeed, { kind: "primary" }), button("Discard", cancel)),
    more("Add files, or change the command", commands.element, files.element, row(button("Restart the app", restart))),
  );
}

/** @param {Recording} recording */
function newTaskPanel({ tasks, starting }) {
  const name = field(line(), "task name", "Task name", {
    initial: starting ?? "",
    about: "Lower-case letters, digits and hyphens, as in add-milk.",
  });
  const prompt = field(h("textarea", { rows: 5 }), "task prompt", "Prompt", {
    about: "What the agent is told. Give every value that it must enter.",
  });
  const earlier = tasks.filter((task) => !task.is_chain).map(({ name }) => [name, `The end of ${name}`]);
  const start = field(choices(Object.fromEntries([["", "The seed"], ...earlier])), "task after", "It starts from");
  // A task that has been given its own start keeps that.
  const after = () => starting ? null : start.value() || null;
  function begin() {
    return step("begin-take", {
      task: name.value(),
      prompt: prompt.value(),
      role: "right",
      replaces: false,
      after: after(),
    });
  }
  const files = startingFiles("own files");
  const apps = field(h("textarea", { class: "mono", rows: 1 }), "own apps", "Other apps", {
    about: "Optional. Commands to start in place of the usual ones.",
  });
  async function setUp() {
    if (
      !await step("own-start", {
        task: name.value(),
        after: after(),
        commands: apps.value(),
        files: await files.value(),
      })
    ) return;
    apps.clear();
    files.clear();
  }
  return card(
    tasks.length ? "Another task" : "Name the task",
    name.element,
    prompt.element,
    tasks.length > 0 && !starting && start.element,
    row(button("Start the take", begin, { kind: tasks.length ? "" : "primary" })),
    !starting &&
      more("Give it a start of its own", files.element, apps.element, row(button("Set up its start", setUp))),
  );
}

/** @param {Recording} recording */
function tasksPanel({ place, tasks, undrafted }) {
  async function finish() {
    if (await step("finish")) undrafted.length ? go("review", { place, task: undrafted[0] }) : go("overview");
  }
  const items = tasks.map(({ name, prompt, right, wrong }) => {
    /** @param {string} label @param {Partial<Take>} take */
    const again = (label, take) =>
      button(label, () => step("begin-take", { task: name, prompt, role: "right", replaces: false, ...take }), {
        kind: "small",
        about: name,
      });
    return h(
      "div",
      { class: "stack" },
      h("p", {}, h("strong", {}, name), h("small", {}, `${counted(right, "right take")}, ${wrong} wrong`)),
      row(again("Another way", {}), again("Near miss", { role: "wrong" }), again("Record anew", { replaces: true })),
    );
  });
  if (!tasks.length) return row(button("Finish with no task", finish));
  return card(
    "Recorded",
    items,
    hint(
      "More takes are optional. Another right way makes the goals fairer, and a near miss is a slip that must fail.",
    ),
    row(button(undrafted.length ? "Finish and review" : "Finish", finish, { kind: "primary" })),
  );
}

/**
 * The form that joins tasks which follow each other into one, if there are any.
 * @param {Recording} recording
 */
function chainPanel({ tasks }) {
  const runs = [];
  for (const last of tasks) {
    let links = [last.name];
    for (let after = last.after; after; after = tasks.find((task) => task.name === after)?.after ?? null) {
      links = [after, ...links];
      runs.push([links.join(" "), links.join(" → ")]);
    }
  }
  if (!runs.length) return null;
  const links = field(choices(Object.fromEntries(runs)), "chain links", "Links");
  const name = field(line(), "chain name", "Chain's name");
  const prompt = field(h("textarea", { rows: 3 }), "chain prompt", "Its own words", {
    about: "Optional. Otherwise it has its links' prompts.",
  });
  async function join() {
    if (!await step("chain", { name: name.value(), prompt: prompt.value(), of: links.value().split(" ") })) return;
    for (const used of [links, name, prompt]) used.clear();
  }
  return more(
    "Join tasks into a chain",
    links.element,
    name.element,
    prompt.element,
    row(button("Record the chain", join)),
  );
}

/** @param {string} task */
function replyFields(task) {
  const kind = field(choices(REPLIES), `${task} reply`, "The agent");
  const answers = field(h("textarea", { rows: 2 }), `${task} answers`, "Right answer", {
    about: "Put each one to accept on a line.",
  });
  const type = field(choices(ANSWER_TYPES), `${task} answer type`, "Kind of answer");
  const ofAnswer = h("div", { class: "stack" }, answers.element, type.element);
  const show = () => ofAnswer.hidden = kind.value() !== "answer";
  kind.control.addEventListener("input", show);
  show();
  function value() {
    const accept = answers.value().split("\n").map((answer) => answer.trim()).filter(Boolean);
    const answer = kind.value() === "answer" ? { accept, type: type.value() || undefined } : null;
    return { answer, infeasible: kind.value() === "decline" };
  }
  return { element: h("div", { class: "stack" }, kind.element, ofAnswer), value };
}

/**
 * @param {Recording} recording
 * @param {Take} take
 */
function takePanel({ place, is_first, changes }, take) {
  const reply = replyFields(`${place} ${take.task}`);
  /** @param {boolean} anyway */
  const end = (anyway) => step("end-take", { ...reply.value(), anyway });
  const seemsUnsaved = changes && !changes.some((change) => change.task);
  return [
    card(
      [take.task, badge("bad", take.role === "right" ? "● Recording" : "● Recording a near miss")],
      h("blockquote", {}, take.prompt),
      hint(
        take.role === "right"
          ? "Do this on the screen, and save in the app."
          : "Get this nearly right, with one slip, and save in the app.",
      ),
      is_first && reply.element,
      row(
        button("End the take", () => end(false), { kind: "primary" }),
        button("See what changed", () => step("peek")),
      ),
      row(button("Start over", () => step("begin-take", take)), button("Cancel", () => step("drop-take"))),
    ),
    changes &&
    card("Changed so far", changeList(changes), seemsUnsaved && row(button("End it anyway", () => end(true)))),
  ];
}

/**
 * @param {Recording} recording
 * @param {Take} take
 */
function endedPanel({ changes, steps, is_first }, take) {
  async function keep() {
    if (is_first && !take.replaces) ["task name", "task prompt", "task after"].forEach((key) => remember(key, null));
    await step("keep-take");
  }
  return card(
    take.role === "right" ? "Is this what the prompt asks?" : "Is this the slip that you meant?",
    h("blockquote", {}, take.prompt),
    changes && changeList(changes),
    take.replaces && notice("doubt", "Keeping it drops this task's earlier takes."),
    row(
      button("Keep the take", keep, { kind: "primary" }),
      button("Try again", () => step("begin-take", take)),
      button("Drop it", () => step("drop-take")),
    ),
    more("Its steps", h("ol", { class: "mono lines" }, steps?.map((text) => h("li", {}, text)))),
  );
}

/** @param {Recording} recording */
function panelOf(recording) {
  const { phase, take, tasks, starting, documents } = recording;
  if (phase === "setup") return setupPanel(recording);
  if (take) return phase === "take" ? takePanel(recording, take) : endedPanel(recording, take);
  const panels = [newTaskPanel(recording), tasksPanel(recording)];
  const listed = more("The seed's files", h("pre", {}, documents.join("\n") || "None"));
  return [...(tasks.length && !starting ? panels.reverse() : panels), chainPanel(recording), listed];
}

/**
 * Shows an open recording until `signal` ends it.
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
function showRecording(root, signal) {
  const screen = desktop("record", signal);
  const [heading, panel, idle] = [h("div", { class: "row" }), h("div", { class: "stack" }), h("div")];
  fill(root, heading, h("div", { class: "split" }, screen.element, h("div", { class: "stack" }, idle, panel)));
  let phase = "";
  follow(signal, (status) => status.recording, (recording) => {
    if (!recording) return;
    const steps = STEPS.map((name, at) => h("li", { "aria-current": PHASES[at] === recording.phase && "step" }, name));
    fill(heading, h("h1", { class: "grow" }, recording.name), h("ol", { class: "steps" }, steps));
    fill(panel, panelOf(recording), recording.notes.map((note) => notice("doubt", note)));
    const takesInput = ["setup", "take"].includes(recording.phase);
    fill(idle, !takesInput && hint("The screen takes no input until a take starts."));
    if (phase !== recording.phase && takesInput) screen.focus();
    else if (phase !== recording.phase) document.getElementById("main")?.focus();
    phase = recording.phase;
  });
  follow(signal, () => isRunning("record"), (isBusy) => panel.setAttribute("aria-busy", String(isBusy)));
}

/** @type {import("./places.js").View} */
export function showRecord(root, _params, signal) {
  let open = new AbortController();
  signal.addEventListener("abort", () => open.abort());
  follow(signal, (status) => status.recording?.place, (place) => {
    open.abort();
    open = new AbortController();
    if (place) showRecording(root, open.signal);
    else fill(root, newCapture());
  });
}
