// The studio: getting the token, showing the view that the address names, and the keys that press buttons.

import { Refusal } from "../parts/client.js";
import { byId, fill, h, pause } from "../parts/dom.js";
import { button, card, clearTrouble, complain, hint, notice, row } from "../parts/widgets.js";
import { follow, refresh, status } from "./api.js";
import { showAttempt } from "./attempt.js";
import { showEpisode } from "./episode.js";
import { showGroups } from "./groups.js";
import { showInstances } from "./instances.js";
import { showOverview } from "./overview.js";
import { address } from "./places.js";
import { showRates } from "./rates.js";
import { showRecord } from "./record.js";
import { showReview } from "./review.js";
import { dismissGoodNews, showJobs } from "./tray.js";
import { showWitness } from "./witness.js";

/** @type {Map<string, import("./places.js").View>} */
const VIEWS = new Map(Object.entries({
  overview: showOverview,
  record: showRecord,
  review: showReview,
  try: showAttempt,
  instances: showInstances,
  witness: showWitness,
  episodes: showRates,
  groups: showGroups,
  episode: showEpisode,
}));
const PLACES = { overview: "Overview", record: "Record", episodes: "Episodes" };

let leaving = new AbortController();
let isAdmitted = false;

/** Moves a token from the address into the browser's storage, so that it is in no link that the person copies. */
function takeToken() {
  if (!/^#[\w-]+$/.test(location.hash)) return false;
  localStorage.setItem("token", location.hash.slice(1));
  history.replaceState(null, "", "/");
  return true;
}

function askForToken() {
  leaving.abort();
  const field = h("input", { type: "password", autocomplete: "off" });
  function enter() {
    localStorage.setItem("token", field.value.replace(/^.*#/, "").replace(/[^\w-]/g, ""));
    location.reload();
  }
  field.addEventListener("keydown", (event) => event.key === "Enter" && enter());
  const form = card(
    "Open the address that rea studio printed",
    hint("It ends with a token, which is new each time that the studio starts. You can also paste it here."),
    h("label", { class: "field" }, "Token", field),
    row(button("Open the studio", enter, { kind: "primary" })),
  );
  fill(byId("main"), h("div", { class: "narrow stack" }, h("h1", {}, "This page needs its token"), form));
}

function showView() {
  leaving.abort();
  leaving = new AbortController();
  const [name, query] = location.hash.slice(2).split("?");
  const view = VIEWS.has(name) ? name : "overview";
  follow(leaving.signal, (status) => Boolean(status.recording), (isRecording) => {
    const links = Object.entries(PLACES).map(([place, label]) => {
      const attributes = { href: address(place), "aria-current": place === view && "page", "data-key": place };
      return h("a", attributes, label, place === "record" && isRecording && h("span", { class: "bad" }, " ●"));
    });
    fill(byId("places"), links);
  });
  clearTrouble();
  const root = h("div", { class: "stack" });
  fill(byId("main"), root);
  byId("main").focus();
  byId("main").scrollTo(0, 0);
  Promise.resolve(VIEWS.get(view)?.(root, new URLSearchParams(query), leaving.signal)).catch(complain);
}

/**
 * Presses the control whose `aria-keyshortcuts` has the key, unless the key is being typed into a field.
 * @param {KeyboardEvent} event
 */
function pressShortcut(event) {
  const target = /** @type {Element} */ (event.target);
  const isTyped = target.matches("textarea, select, input:not([type=checkbox])");
  const isOwn = event.key === "Enter" && target.matches("button, a, summary");
  if (isTyped || isOwn || event.ctrlKey || event.altKey || event.metaKey || document.querySelector("dialog")) return;
  // A key that is held down must not answer one question after another.
  if (event.repeat && !event.key.startsWith("Arrow")) return;
  const control = document.querySelector(`[aria-keyshortcuts="${CSS.escape(event.key)}"]`);
  if (!(control instanceof HTMLElement)) return;
  event.preventDefault();
  control.click();
}

async function keepInTouch() {
  while (true) {
    try {
      await refresh();
      fill(byId("connection"));
      if (!isAdmitted) {
        isAdmitted = true;
        fill(byId("folder"), status.folder);
        showView();
      }
    } catch (error) {
      if (error instanceof Refusal && error.status === 401) {
        isAdmitted = false;
        return askForToken();
      }
      fill(byId("connection"), notice("doubt", "rea does not answer. Its work goes on, and this page keeps trying."));
    }
    await pause(status.jobs.some((job) => !job.outcome) ? 300 : 1000);
  }
}

takeToken();
addEventListener("hashchange", () => {
  if (takeToken()) return location.reload();
  if (!isAdmitted) return;
  dismissGoodNews();
  showView();
});
addEventListener("keydown", pressShortcut);
showJobs(byId("jobs"));
keepInTouch();
