// One click on a button acts once, however the hand slips.

const DOUBLE_CLICK_MS = 500;
/** Buttons that are meant to be clicked again and again. Give any other such button `data-repeats`. */
const REPEATING_BUTTONS = "[data-repeats], .wb-icon, .wb-pool button";

function swallowClick(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** Ignore the rest of a double click that began with `first`, whatever has come under the pointer since. */
export function ignoreDoubleClick(first) {
  const { target, timeStamp } = first;
  function check(event) {
    // Browsers count a mouse's clicks in `detail`, but not key presses, nor always taps.
    const uncounted = event.target === target && (event.detail === 0 || event.pointerType === "touch");
    const soon = event.timeStamp - timeStamp < DOUBLE_CLICK_MS;
    if (!event.isTrusted) return;
    if (event.detail === 2 || (soon && (event.detail > 2 || uncounted))) swallowClick(event);
    else window.removeEventListener("click", check, true);
  }
  window.addEventListener("click", check, true);
}

/**
 * Guard every button in `root` against double clicks, and against another click while `isWaiting(button)`.
 * Returns a function that gives the button whose click is being handled, if any.
 */
export function guardButtons(root, isWaiting) {
  let [latest, handling] = [null, null];
  root.addEventListener("click", (event) => {
    const clicked = event.target.closest("button");
    const again = clicked === latest;
    latest = clicked;
    if (!clicked || clicked.matches(REPEATING_BUTTONS)) return;
    if (again && isWaiting(clicked)) return swallowClick(event);
    ignoreDoubleClick(event);
    handling = clicked;
    setTimeout(() => (handling = null));
  }, true);
  return () => handling;
}

const PRESSABLE = "button, summary, a, label, input[type=checkbox], [data-key]";
let afterRelease = null; // what waits for the press that is under way, if one is

function releasePress() {
  const waiting = afterRelease ?? [];
  afterRelease = null;
  for (const action of waiting) action();
}
window.addEventListener("pointerdown", ({ target, button }) => {
  releasePress();
  if (button === 0 && target.closest?.(PRESSABLE) && document.activeElement?.matches("input, textarea") && !target.matches("select")) afterRelease = [];
}, true);
for (const type of ["pointerup", "pointercancel"]) window.addEventListener(type, () => setTimeout(releasePress), true);

/**
 * Pressing a button commits the box that was being typed in. If the page were redrawn before the release,
 * the button might move or be replaced, and the click be lost. So `action` waits for the release.
 */
export function afterPress(action) {
  if (afterRelease) afterRelease.push(action);
  else action();
}
