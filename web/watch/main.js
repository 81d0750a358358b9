// The page of `rea serve`, on which an author watches an attempt, grades it and resets.

import { request } from "../parts/client.js";
import { byId, fill, h, pause } from "../parts/dom.js";
import { button, card, complain, hint, reward, row, showPicture } from "../parts/widgets.js";

/** @typedef {{name: string, prompt: string}} Task */

/**
 * @param {string} route
 * @param {object} [body]
 */
function ask(route, body) {
  return request(location.hash.slice(1), `/watch/${route}`, body);
}

/** @param {{task?: string}} body */
async function reset(body) {
  await ask("reset", body);
  for (const results of document.querySelectorAll(".results")) fill(results);
}

/**
 * @param {Task} task
 * @param {boolean} hasOwnStarts
 */
function taskCard(task, hasOwnStarts) {
  const results = h("div", { class: "results stack", role: "status" });
  async function grade() {
    fill(results, hint("Waiting for the files to hold still…"));
    const reply = await ask("grade", { task: task.name }).finally(() => fill(results));
    fill(results, reward(await reply.json()));
  }
  const buttons = row(
    button("Grade", grade, { kind: "primary", about: task.name }),
    hasOwnStarts && button("Reset to its seed", () => reset({ task: task.name }), { about: task.name }),
  );
  return card(task.name, h("blockquote", {}, task.prompt), buttons, results);
}

async function watch() {
  /** @type {{name: string, tasks: Task[], has_own_starts: boolean}} */
  const bundle = await (await ask("tasks")).json();
  document.title = bundle.name;
  const screen = h("img", { class: "shot", alt: "The computer's screen" });
  const tasks = h("div", { class: "stack" }, bundle.tasks.map((task) => taskCard(task, bundle.has_own_starts)));
  const heading = row(h("h1", { class: "grow" }, bundle.name), button("Reset to the seed", () => reset({})));
  fill(byId("main"), heading, h("div", { class: "split" }, screen, tasks));
  while (true) {
    // There is no screen during a reset, and the next picture shows whether it has come back.
    const picture = await ask("screen").then((reply) => reply.blob()).catch((error) => {
      if (error.status === 0) complain(error);
    });
    if (picture) showPicture(screen, picture);
    await pause(200);
    await new Promise(requestAnimationFrame);
  }
}

watch().catch(complain);
