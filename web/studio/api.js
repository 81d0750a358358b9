// Calls to the studio's server, and its status, which has the jobs, the recording and the attempt.

import { request } from "../parts/client.js";
import { pause } from "../parts/dom.js";

/** @typedef {import("./types.js").Status} Status */
/** @typedef {import("./types.js").Job} Job */

const events = new EventTarget();
/** The ids of the jobs that are known to have ended. */
const ended = new Set();
/** @type {Promise<unknown>} */
let asking = Promise.resolve();

/** @type {Status} */
export let status = { folder: "", has_reviewer: false, jobs: [], recording: null, attempt: null };

/**
 * @param {string} name
 * @param {object} body
 */
function post(name, body) {
  return request(localStorage.getItem("token") ?? "", `/api/${name}`, body);
}

/**
 * @param {string} name
 * @param {object} body
 * @returns {Promise<any>}
 */
export async function call(name, body = {}) {
  return (await post(name, body)).json();
}

/**
 * @param {string} name
 * @param {object} body
 */
export async function fetchFile(name, body) {
  return (await post(name, body)).blob();
}

/** Fetches the status. One request waits for another, so that an older status never replaces a newer. */
export function refresh() {
  const asked = asking.then(async () => {
    status = await call("status");
    events.dispatchEvent(new Event("status"));
    for (const job of status.jobs) {
      if (!job.outcome || ended.has(job.id)) continue;
      ended.add(job.id);
      events.dispatchEvent(new CustomEvent("ended", { detail: job }));
    }
  });
  asking = asked.catch(() => {});
  return asked;
}

/**
 * Calls `listener` now, and then whenever the part of the status that `pick` returns has changed.
 * @template T
 * @param {AbortSignal} signal Ends the listening.
 * @param {(status: Status) => T} pick
 * @param {(part: T) => void} listener
 */
export function follow(signal, pick, listener) {
  let seen = "";
  function look() {
    const part = pick(status);
    const written = JSON.stringify([part]);
    if (written === seen) return;
    seen = written;
    listener(part);
  }
  events.addEventListener("status", look, { signal });
  look();
}

/**
 * @param {AbortSignal} signal Ends the listening.
 * @param {(job: Job) => void} listener
 */
export function onJobEnd(signal, listener) {
  events.addEventListener("ended", (event) => listener(/** @type {CustomEvent} */ (event).detail), { signal });
}

/** @param {string} lane */
export function isRunning(lane) {
  return status.jobs.some((job) => job.lane === lane && !job.outcome);
}

/**
 * Starts a job. The tray shows how it goes.
 * @param {string} name
 * @param {object} body
 * @returns {Promise<number | undefined>} Its id, unless there was no need for it.
 */
export async function start(name, body = {}) {
  const started = await call(name, body);
  await refresh();
  return started?.job;
}

/**
 * Starts a job and waits for it. Returns whether it did its work with nothing to tell.
 * @param {string} name
 * @param {object} body
 */
export async function run(name, body = {}) {
  const id = await start(name, body);
  while (true) {
    const job = status.jobs.find((job) => job.id === id);
    if (!job || job.outcome) return !job?.outcome?.said;
    await pause(150);
    await refresh();
  }
}
