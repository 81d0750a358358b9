// The form for a new capture: its app, where that comes from, and its starting files.

import { fill, h } from "../parts/dom.js";
import { button, card, hint, row } from "../parts/widgets.js";
import { call, run, start } from "./api.js";
import { choices, field, line, more, startingFiles } from "./forms.js";

const BASES = {
  "": "This machine's own apps",
  "debian:13": "Debian 13",
  "debian:12": "Debian 12",
  "ubuntu:24.04": "Ubuntu 24.04",
};

/**
 * A list of this machine's apps. Choosing one hands on its command.
 * @param {(command: string[]) => void} choose
 */
function appList(choose) {
  const list = h("select", {}, h("option", { value: "" }, "Choose one, or type its command below"));
  /** @type {Promise<{name: string, about: string, command: string[]}[]>} */
  const apps = call("apps").catch(() => []);
  apps.then((apps) => list.append(...apps.map((app, at) => h("option", { value: at }, app.name))));
  list.addEventListener("change", async () => list.value && choose((await apps)[Number(list.value)].command));
  return h("label", { class: "field" }, "Installed app", list);
}

/** A card that lists the captures to which tasks can be added, if there are any. */
function earlierCaptures() {
  const holder = h("div");
  call("overview").then((/** @type {{rows: import("./types.js").Row[]}} */ { rows }) => {
    const places = [...new Set(rows.filter((it) => it.has_capture).map((it) => it.place))].sort();
    if (!places.length) return;
    const list = h(
      "select",
      { class: "grow", "aria-label": "Capture" },
      places.map((it) => h("option", { value: it }, it)),
    );
    const open = button("Open it", () => start("record-more", { place: list.value }));
    fill(holder, card("Or add tasks and takes to a capture", row(list, open)));
  }, () => {});
  return holder;
}

export function newCapture() {
  const name = field(line(), "capture name", "Name", {
    about: "Lower-case letters, digits and hyphens, as in my-notes.",
  });
  const base = field(choices(BASES), "base", "Apps come from", {
    about: "A base is built once, which takes minutes, and is then the same on any machine.",
  });
  const commands = field(h("textarea", { class: "mono", rows: 2, spellcheck: "false" }), "commands", "Command", {
    about: "It runs in the home, as in: mousepad Documents/notes.txt. For several apps, put one on each line.",
  });
  const packages = field(line(), "packages", "Packages", {
    about: "Optional. In a base, the packages to install, if they are not named as the command is.",
  });
  const files = startingFiles("capture files");
  const today = field(line("2026-11-02"), "today", "Date", { about: "Without one, the real date." });
  const timezone = field(line("UTC"), "timezone", "Time zone", { about: "As in Europe/Paris." });
  const screen = field(line("1280x800"), "screen", "Screen");

  const apps = appList((words) => {
    const quoted = words.map((word) => /^[\w./=:,@+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);
    commands.control.value = quoted.join(" ");
    commands.control.dispatchEvent(new Event("input"));
  });
  const showApps = () => apps.hidden = Boolean(base.value());
  base.control.addEventListener("input", showApps);
  showApps();

  async function begin() {
    const fields = { name: name.value(), base: base.value(), commands: commands.value(), packages: packages.value() };
    const world = { today: today.value() || null, timezone: timezone.value() || null, screen: screen.value() || null };
    if (!await run("record", { ...fields, world, files: await files.value() })) return;
    for (const used of [name, commands, packages, files]) used.clear();
  }
  const form = card(
    "New capture",
    hint("A capture is one app with its starting files, and the tasks that you show in it."),
    h("div", { class: "halves" }, name.element, base.element),
    apps,
    commands.element,
    packages.element,
    files.element,
    more("Set the computer's date, time zone or screen", today.element, timezone.element, screen.element),
    row(
      button("Start the app", begin, { kind: "primary" }),
      hint("Everything that you type there is recorded, so type no real password."),
    ),
  );
  return h("div", { class: "narrow stack" }, h("h1", {}, "Record"), form, earlierCaptures());
}
