// Reviewing a task: answering its questions, mending its goals, and signing it.

import { fill, h, pause } from "../parts/dom.js";
import { badge, button, capitalized, card, complain, counted, hint, inWords, notice, row } from "../parts/widgets.js";
import { call, follow, isRunning, onJobEnd, start, status } from "./api.js";
import { editor, hasUnsavedEdit } from "./editor.js";
import { recall, remember } from "./forms.js";
import { changeList, figure } from "./pictures.js";
import { address, go, linkButton, taskHeading, taskIn } from "./places.js";
import { allowedCard, auditCard, goalsCard, trialsCard } from "./sheet.js";

/** @typedef {import("./types.js").Sheet} Sheet */
/** @typedef {import("./types.js").TaskFile} TaskFile */

class Review {
  /** @type {TaskFile | null} */
  file = null;
  /** @type {Sheet | null} The sheet as an unsaved edit or answer would leave it. */
  preview = null;
  /** @type {import("./types.js").Audit | string} */
  audit = "Working it out…";
  /** @type {ReturnType<typeof editor> | null} */
  editor = null;
  /** @type {string[]} The file's text before each of this page's decisions. */
  earlier = [];
  /** @type {string | null} The take whose picture and changes are shown. Null is the demonstration. */
  inspected = null;
  /** Counts the changes to the file or the ticks, so that a reply about an earlier one is dropped. */
  turn = 0;
  isSaving = false;
  isAuditing = false;

  bar = h("div", { class: "stack" });
  top = h("div", { class: "stack" });
  goals = h("div", { class: "stack" });
  problems = h("div", { class: "stack" });
  trials = h("div");
  evidence = h("div");
  findings = h("div");

  /** @param {import("./types.js").TaskName} name */
  constructor(name) {
    this.name = name;
  }

  get sheet() {
    return this.preview ?? this.file?.sheet;
  }

  async load() {
    const file = await call("task", this.name);
    if (file?.version !== this.file?.version) this.earlier = [];
    this.take(file);
  }

  /** @param {TaskFile | null} file */
  take(file) {
    [this.file, this.preview, this.inspected] = [file, null, null];
    this.turn += 1;
    if (file) this.editor?.update(file);
    if (file && !this.editor && hasUnsavedEdit(file.path)) this.openEditor();
    this.drawTop();
    this.draw();
    this.drawEvidence();
    this.runAudit();
  }

  /** Audits the saved task, and again if it has changed meanwhile. */
  async runAudit() {
    this.audit = "Working it out…";
    this.drawAudit();
    if (this.isAuditing) return;
    this.isAuditing = true;
    let file;
    while (this.file?.sheet && file !== this.file) {
      file = this.file;
      const audit = await call("audit", this.name).catch(inWords);
      if (file === this.file) this.audit = audit;
    }
    this.isAuditing = false;
    this.draw();
  }

  /**
   * Saves a decision.
   * @param {object | string} change
   * @param {string} [version] The version of the file that it was made on.
   */
  async save(change, version = this.file?.version) {
    if (!this.file || this.isSaving) return;
    const before = this.file.text;
    this.isSaving = true;
    try {
      const file = await call("decide", { ...this.name, version, change });
      this.earlier.push(before);
      this.take(file);
    } finally {
      this.isSaving = false;
    }
  }

  async undo() {
    const earlier = [...this.earlier];
    await this.save({ text: earlier.pop() });
    this.earlier = earlier;
    this.draw();
  }

  /** @param {object} change */
  async tryOut(change) {
    const turn = ++this.turn;
    const sheet = await call("preview", { ...this.name, version: this.file?.version, change });
    if (turn !== this.turn) return;
    this.preview = sheet;
    this.draw();
  }

  openEditor() {
    if (!this.file) return;
    const close = () => {
      [this.editor, this.preview] = [null, null];
      this.turn += 1;
      this.drawTop();
      this.draw();
    };
    this.editor = editor(this.file.path, this.file, {
      preview: async (text) => this.editor && await this.tryOut({ text }),
      save: ({ text, version }) =>
        this.save({ text }, version).then(() => hasUnsavedEdit(this.file?.path ?? "") || close()),
      close,
    });
    this.preview = null;
    this.drawTop();
    this.draw();
    this.editor.focus();
  }

  /** @param {import("./types.js").Question[]} questions */
  questionCard([{ id, text, options }, ...later]) {
    const key = `ticks ${this.file?.version}`;
    const earlier = recall(key)?.split(",");
    const boxes = options.map(({ number, guess }) => {
      const checked = earlier ? earlier.includes(String(number)) : guess;
      return h("input", {
        type: "checkbox",
        checked,
        "aria-keyshortcuts": number < 10 && number,
        "data-key": `option ${number}`,
      });
    });
    const choice = () => options.filter((_, at) => boxes[at].checked).map((it) => it.number).join(",") || "none";
    const mistake = h("div", { role: "status" });
    const onchange = () => {
      remember(key, choice());
      const refused = (/** @type {unknown} */ error) =>
        fill(mistake, notice("bad", h("p", { class: "text" }, inWords(error))));
      this.tryOut({ answers: { [id]: choice() } }).then(() => fill(mistake), refused);
    };
    if (earlier) onchange();
    const labels = options.map(({ number, say }, at) =>
      h(
        "label",
        { class: "choice" },
        boxes[at],
        h("span", { class: "grow text" }, say),
        number < 10 && h("kbd", { "aria-hidden": "true" }, number),
      )
    );
    const element = card(
      ["Question", later.length > 0 && h("span", { class: "dim" }, `${later.length} more after this`)],
      h("fieldset", { onchange }, h("legend", {}, text), labels),
      mistake,
      row(
        button("Confirm", () => this.save({ answers: { [id]: choice() } }), { kind: "primary", shortcut: "Enter" }),
        hint("Tick all that hold. rea's guesses are ticked."),
      ),
    );
    element.classList.add("question");
    return element;
  }

  drawTop() {
    const questions = this.file?.sheet?.questions ?? [];
    // The verdicts take the pictures' place while the file is edited, so that they are in view.
    this.evidence.hidden = Boolean(this.editor) && this.inspected === null;
    fill(this.top, this.editor?.element ?? (questions.length > 0 && this.questionCard(questions)));
  }

  /** What stands in for the review until the task has a file. */
  undrafted() {
    if (isRunning(this.name.place)) {
      return card(
        "rea is proposing goals",
        hint("It replays your take a few times, to learn what the app changes by itself. The review appears here."),
      );
    }
    const draft = button("Propose goals", () => start("draft", this.name), { kind: "primary" });
    return card(
      "This task has no file of goals here",
      hint("A task that was recorded in this folder can get one."),
      row(draft),
    );
  }

  /** @param {Sheet} sheet */
  standing({ status, questions, problems }) {
    if (this.editor || this.preview) {
      return [badge("doubt", "Not saved"), hint("The goals and verdicts show your change.")];
    }
    if (status === "ready") return [badge("good", "Signed and ready"), hint("Next, prove it in a fresh computer.")];
    if (questions.length) {
      return [badge("doubt", "Open"), hint(`Answer ${counted(questions.length, "question")}, and then sign.`)];
    }
    if (problems.length) return [badge("bad", "Open"), hint("Mend what is listed, and then sign.")];
    return [
      badge("doubt", "Not signed"),
      hint("Sign if the goals say what the prompt means, and the prompt gives all that they demand."),
    ];
  }

  drawBar() {
    if (!this.file) return fill(this.bar, this.undrafted());
    const [sheet, isEditing] = [this.sheet, Boolean(this.editor)];
    const isReady = this.file.sheet?.status === "ready";
    const canSign = this.file.sheet?.problems.length === 0 && !isEditing;
    const witness = () => start("witness", this.name).then(() => go("witness", this.name));
    const links = sheet?.links.map((task) => linkButton(task, address("review", { ...this.name, task }), "small")) ??
      [];
    const problems = sheet?.problems.filter((problem) => !problem.startsWith("the question `")) ?? [];
    fill(
      this.bar,
      row(
        h(
          "div",
          { class: "row grow", role: "status" },
          sheet ? this.standing(sheet) : badge("bad", "Cannot be reviewed"),
        ),
        button("Undo", () => this.undo(), { shortcut: "u", disabled: isEditing || !this.earlier.length }),
        button("Record more", () => start("record-more", this.name).then(() => go("record")), { disabled: isEditing }),
        button("Propose again", () => this.save("afresh"), { disabled: isEditing }),
        status.has_reviewer &&
          button("Ask the reviewer", () => start("ask-reviewer", this.name), { disabled: isEditing }),
        button("Edit the file", () => this.openEditor(), { shortcut: "e", disabled: isEditing }),
        isReady
          ? button("Export and witness", witness, { kind: "primary", shortcut: "w", disabled: isEditing })
          : button("Sign", () => this.save("sign"), {
            kind: canSign ? "primary" : "",
            shortcut: "s",
            disabled: !canSign,
          }),
      ),
    );
    fill(
      this.problems,
      !sheet && notice("bad", h("p", { class: "text" }, this.file.mistake)),
      problems.length > 0 && notice("bad", problems.map((problem) => h("p", { class: "text" }, capitalized(problem)))),
      links.length > 0 &&
        notice("plain", h("p", {}, "This chain has the goals of its links. Review those:"), row(links)),
      sheet?.doubts.map((doubt) => notice("doubt", doubt)),
    );
  }

  drawAudit() {
    fill(
      this.findings,
      this.file?.sheet && auditCard(this.preview ? "It runs again once the change is saved." : this.audit),
    );
  }

  draw() {
    const sheet = this.sheet;
    /** @type {import("./sheet.js").Decide} */
    const decide = (label, about, change) =>
      this.editor || this.preview ? null : button(label, () => this.save(change), { kind: "small", about });
    this.drawBar();
    this.drawAudit();
    fill(
      this.goals,
      sheet &&
        [goalsCard(sheet, decide), allowedCard(sheet, typeof this.audit === "string" ? null : this.audit, decide)],
    );
    fill(this.trials, sheet && trialsCard(sheet, decide, (state) => this.inspect(state)));
  }

  /** @param {string} state */
  async inspect(state) {
    const changes = await call("changes", { ...this.name, state });
    [this.inspected, this.evidence.hidden] = [state, false];
    this.drawEvidence(changes);
    this.evidence.scrollIntoView({ block: "nearest" });
  }

  /** @param {import("./types.js").Change[]} [changes] Those of the take that is inspected. */
  drawEvidence(changes) {
    const sheet = this.file?.sheet;
    if (!sheet) return fill(this.evidence);
    const demonstration = sheet.trials.find((trial) => trial.is_right)?.state ?? "";
    const [before, after] = [sheet.pictures.seed, sheet.pictures[this.inspected ?? demonstration]];
    fill(
      this.evidence,
      card(
        `What ${this.inspected ?? "the demonstration"} changed`,
        after && h("div", { class: "pictures pair" }, before && figure(before, "The start"), figure(after, "The end")),
        changeList(changes ?? sheet.changes),
      ),
    );
  }

  /**
   * Shows an edit that is made in a text editor as soon as it is saved.
   * @param {AbortSignal} signal
   */
  async watchFile(signal) {
    while (!signal.aborted) {
      await pause(700);
      const known = this.file;
      const version = await call("version", this.name).catch(() => known?.version ?? null);
      const isSettled = !this.isSaving && known === this.file && !signal.aborted;
      if (isSettled && version !== (known?.version ?? null)) await this.load().catch(complain);
    }
  }
}

/** @type {import("./places.js").View} */
export async function showReview(root, params, signal) {
  const review = new Review(taskIn(params));
  const left = h("div", { class: "stack" }, review.top, review.goals);
  const right = h("div", { class: "stack" }, review.problems, review.evidence, review.trials, review.findings);
  fill(review.bar, hint("Grading the takes…"));
  fill(root, taskHeading(review.name, "review"), review.bar, h("div", { class: "split review" }, left, right));
  await review.load();
  follow(signal, () => isRunning(review.name.place), () => review.drawBar());
  onJobEnd(signal, (job) => job.lane === review.name.place && review.load().catch(complain));
  review.watchFile(signal);
}
