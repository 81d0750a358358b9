// The page of `rea pool`: its totals, and what each leased computer is doing.

import { request } from "../parts/client.js";
import { byId, fill, h, pause } from "../parts/dom.js";
import { clearTrouble, complain, hint, rounded, showPicture, tile } from "../parts/widgets.js";

/**
 * @typedef {object} Computer
 * @property {{task: string, index: number, instruction: string} | null} entry
 * @property {boolean} is_playing
 * @property {number} steps
 * @property {string} last_actions
 * @property {(number | null)[]} rewards
 * @property {number} frame
 */

/** @type {Map<string, {card: HTMLElement, screen: HTMLImageElement, words: HTMLElement, frame?: number}>} */
const seats = new Map();
const totals = h("div", { class: "tiles" });
const computers = h("div", { class: "gallery" });

/** @param {string} route */
function ask(route) {
  return request(location.hash.slice(1), route);
}

/** @param {string} number */
function addSeat(number) {
  const [screen, words] = [h("img", { class: "shot", alt: "Its last screenshot" }), h("div", { class: "stack" })];
  const seat = {
    card: computers.appendChild(h("section", { class: "card" }, screen, words)),
    screen,
    words,
    frame: -1,
  };
  seats.set(number, seat);
  return seat;
}

/**
 * @param {string} number
 * @param {Computer} computer
 */
async function showComputer(number, { entry, is_playing, steps, last_actions, rewards, frame }) {
  const seat = seats.get(number) ?? addSeat(number);
  const doing = is_playing ? `step ${steps}` : "ended";
  const earned = rewards.map((reward) => reward === null ? "not graded" : rounded(reward));
  fill(
    seat.words,
    h("h2", {}, entry ? `${entry.task} ${entry.index}: ${doing}` : "Leased, with no episode yet"),
    h("p", { class: "text" }, entry?.instruction),
    h("pre", {}, last_actions),
    hint(`Rewards, the latest first: ${earned.join(", ") || "none yet"}`),
  );
  if (!entry || seat.frame === frame) return;
  // The lease may have ended meanwhile.
  const picture = await ask(`/screens/${number}`).then((reply) => reply.blob(), () => null);
  if (!picture) return;
  showPicture(seat.screen, picture);
  seat.frame = frame;
}

async function show() {
  const { computers, mean_reward, health } = await (await ask("/status")).json();
  fill(
    totals,
    tile(health.templates, "templates"),
    tile(health.instances, "instances"),
    tile(`${health.leased} of ${health.size}`, `leased, ${health.spares_ready} spare`),
    tile(health.episodes.graded, "episodes graded"),
    tile(health.episodes.ungraded, "not graded"),
    tile(health.episodes.abandoned, "abandoned"),
    tile(mean_reward === null ? "–" : rounded(mean_reward), "mean reward"),
  );
  for (const [number, { card, screen }] of seats) {
    if (number in computers) continue;
    URL.revokeObjectURL(screen.src);
    card.remove();
    seats.delete(number);
  }
  await Promise.all(Object.entries(computers).map(([number, computer]) => showComputer(number, computer)));
}

async function watch() {
  fill(byId("main"), h("h1", {}, "Computers"), totals, computers);
  while (true) {
    await show().then(clearTrouble, complain);
    await pause(1000);
  }
}

watch();
