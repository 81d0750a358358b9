// A computer's live screen, which takes the person's mouse and keyboard.
//
// Text comes from a hidden field, after the browser has applied the keyboard's layout, dead keys and input method.
// Only named keys and chords come from key events.

import { h, pause } from "../parts/dom.js";
import { button, complain, row, showPicture } from "../parts/widgets.js";
import { call, fetchFile } from "./api.js";

/** @typedef {{pointer: {at: number[], buttons: number, held: string[]}}} Pointer */
/** @typedef {Pointer | {text: string} | {chord: string} | {key: {name: string, held: string[]}}} Input */

const NAMED = /^(Enter|Tab|Escape|Backspace|Delete|Insert|Home|End|Page(Up|Down)|Arrow\w+|ContextMenu|F\d+)$/;
/** The key that gives the keyboard back to the page, since Tab goes to the app. */
const LEAVE = "F8";
const IS_MAC = navigator.platform.startsWith("Mac");
/** How far a wheel or a touchpad scrolls, in pixels, for one notch. */
const NOTCH = 50;
/** The length of the digest that a reply begins with. */
const DIGEST = 64;

/** @type {Promise<unknown>} */
let sending = Promise.resolve();

/** Waits until the computer has been given all the input so far. */
export function inputSent() {
  return sending;
}

/**
 * The modifiers that are down. On a Mac, Command stands for Control.
 * @param {KeyboardEvent | MouseEvent} event
 */
function heldIn({ ctrlKey, shiftKey, altKey, metaKey }) {
  const down = { Control: ctrlKey || (IS_MAC && metaKey), Shift: shiftKey, Alt: altKey, Super: metaKey && !IS_MAC };
  return Object.entries(down).filter(([, isDown]) => isDown).map(([name]) => name);
}

/**
 * Returns the key or the chord that was pressed, or null if it types text or does nothing by itself.
 * @param {KeyboardEvent} event
 * @returns {Input | null}
 */
function keyIn(event) {
  if (event.isComposing) return null;
  const held = heldIn(event);
  if (NAMED.test(event.key)) return { key: { name: event.key, held } };
  const choosesCharacter = event.getModifierState("AltGraph") || (IS_MAC && !event.ctrlKey && !event.metaKey);
  if (choosesCharacter || held.every((name) => name === "Shift") || [...event.key].length !== 1) return null;
  // With a layout that has no Latin letters, a chord goes by the key's place, as it does in desktop apps.
  const isLatin = /[\p{ASCII}\p{Script=Latin}]/u.test(event.key);
  return { key: { name: isLatin ? event.key : /^Key(.)$/.exec(event.code)?.[1] ?? event.key, held } };
}

/**
 * @param {"record" | "try"} computer
 * @param {AbortSignal} signal Ends the fetching of pictures.
 */
export function desktop(computer, signal) {
  const screen = h("img", { class: "shot", alt: "The computer's screen", draggable: "false" });
  const keys = h("textarea", {
    "aria-label": `The computer's keyboard. ${LEAVE} leaves it.`,
    autocapitalize: "off",
    autocomplete: "off",
    spellcheck: "false",
  });
  /** @type {Input[]} */
  const waiting = [];
  let lastInput = 0;
  let canMerge = false;

  /**
   * Sends input in order. What cannot be sent is dropped and told of, since it would later land on another screen.
   * @param {Input} input
   * @param {boolean} isMove Whether it only moves the pointer, so that a later move makes it needless.
   */
  function send(input, isMove = false) {
    if (isMove && canMerge) waiting.pop();
    waiting.push(input);
    [lastInput, canMerge] = [performance.now(), isMove];
    sending = sending.then(async () => {
      const [events, wasOnlyMove] = [waiting.splice(0), canMerge];
      if (!events.length) return;
      await call("input", { computer, events }).catch((error) =>
        (wasOnlyMove && events.length === 1) || complain(error)
      );
    });
  }

  /**
   * @param {MouseEvent} event
   * @param {number} wheel The bit of a turn of the wheel.
   * @returns {Pointer}
   */
  function pointerIn(event, wheel = 0) {
    const box = screen.getBoundingClientRect();
    const x = (event.clientX - box.left) * screen.naturalWidth / box.width;
    const y = (event.clientY - box.top) * screen.naturalHeight / box.height;
    // A browser's bits are left, right, middle. X's are left, middle, right.
    const buttons = (event.buttons & 1) | (event.buttons & 4) >> 1 | (event.buttons & 2) << 1 | wheel;
    return { pointer: { at: [Math.floor(x), Math.floor(y)], buttons, held: heldIn(event) } };
  }

  let buttons = 0;
  for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel"])) {
    screen.addEventListener(type, (event) => {
      if (type === "pointerdown") {
        screen.setPointerCapture(event.pointerId);
        keys.focus({ preventScroll: true });
      }
      // A drag that began elsewhere on the page is not the computer's.
      if (event.buttons && !screen.hasPointerCapture(event.pointerId)) return;
      send(pointerIn(event), !buttons && !event.buttons);
      buttons = event.buttons;
    });
  }
  for (const type of ["mousedown", "contextmenu"]) screen.addEventListener(type, (event) => event.preventDefault());

  let scrolled = 0;
  screen.addEventListener("wheel", (event) => {
    event.preventDefault();
    const isSideways = Math.abs(event.deltaX) > Math.abs(event.deltaY);
    scrolled += (isSideways ? event.deltaX : event.deltaY) * (event.deltaMode ? NOTCH : 1);
    if (Math.abs(scrolled) < NOTCH) return;
    send(pointerIn(event, 8 << (isSideways ? 2 : 0) + (scrolled > 0 ? 1 : 0)));
    send(pointerIn(event));
    scrolled = 0;
  }, { passive: false });

  function sendText() {
    if (keys.value) send({ text: keys.value });
    keys.value = "";
  }
  keys.addEventListener("input", (event) => /** @type {InputEvent} */ (event).isComposing || sendText());
  keys.addEventListener("compositionend", sendText);

  const chord = h("input", { class: "mono", size: 12, placeholder: "Control+w", "aria-label": "Keys to send" });
  const sendChord = () => chord.value.trim() && send({ chord: chord.value.trim() });
  chord.addEventListener("keydown", (event) => event.key === "Enter" && sendChord());
  keys.addEventListener("keydown", (event) => {
    const input = keyIn(event);
    if (!input) return;
    event.preventDefault();
    if (event.key === LEAVE) chord.focus();
    else send(input);
  });

  async function watch() {
    let seen = "";
    while (!signal.aborted) {
      // The page's foot tells of a lost connection, and a computer that has stopped takes this view with it.
      const reply = await fetchFile("screen", { computer, seen }).catch(() => null);
      if (reply && reply.size > DIGEST) {
        seen = await reply.slice(0, DIGEST).text();
        showPicture(screen, reply.slice(DIGEST, reply.size, "image/png"));
      }
      const rested = performance.now() + 350;
      do await pause(30); while (performance.now() - lastInput > 1500 && performance.now() < rested);
      // A hidden tab gets no frame, and so asks for no picture.
      await new Promise(requestAnimationFrame);
    }
  }
  watch();

  const help = h(
    "span",
    { class: "dim grow" },
    "Click the screen to use it. ",
    h("kbd", {}, LEAVE),
    " gives the keyboard back.",
  );
  const element = h(
    "div",
    { class: "stack pinned" },
    h("div", { class: "desktop" }, screen, keys),
    row(help, chord, button("Send keys", sendChord)),
  );
  return { element, focus: () => keys.focus({ preventScroll: true }) };
}
