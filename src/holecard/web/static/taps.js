// Ignores the second half of a double tap, click or key press. The page can change between the
// halves, so the second would otherwise work whatever control has moved under the finger.
const DOUBLE_TAP_MS = 450;
const KEYPAD_TAP_MS = 250;
const FINGER_PX = 32;
const CONTROLS = "a, button, input, label, select, summary, textarea";
const TYPED_IN = "textarea, input:not([type=checkbox], [type=radio], [type=file])";
const REPEATED = "[data-sheet], .stepper [data-draft]";
const KEPT_AS = "holecard:tap";

// A tap may open another page, so the last one is handed on.
let last = JSON.parse(sessionStorage.getItem(KEPT_AS));
let press = null;
addEventListener("pagehide", () => sessionStorage.setItem(KEPT_AS, JSON.stringify(last && { ...last, control: null })));

const timeOf = (event) => performance.timeOrigin + event.timeStamp;

function pressOf(event, key = event.key) {
  const control = event.target.closest?.(CONTROLS);
  return { at: timeOf(event), x: event.clientX, y: event.clientY, key, control, words: control?.textContent };
}

// Selecting a word in a field and paging through a dialog are meant to be repeated quickly.
function isMeantAgain({ control, key, words }) {
  return control === last.control && words === last.words && control.matches(key ? REPEATED : `${REPEATED}, ${TYPED_IN}`);
}

function isSecondHalf(next) {
  if (!last || !next?.control || next.key !== last.key || isMeantAgain(next)) return false;
  const gap = next.control.closest(".keypad") && last.onKeypad ? KEYPAD_TAP_MS : DOUBLE_TAP_MS;
  if (Math.abs(next.at - last.at) >= gap) return false;
  return Boolean(next.key) || next.control === last.control || Math.hypot(next.x - last.x, next.y - last.y) < FINGER_PX;
}

function ignore(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

const first = (kind, listener) => addEventListener(kind, listener, true);

first("pointerdown", (event) => (press = pressOf(event)));

first("keydown", (event) => {
  if (!["Enter", " "].includes(event.key)) last = press = null;
  else if (event.repeat && event.key === "Enter" && !event.target.matches("textarea")) ignore(event);
  else press = pressOf(event);
});

// A menu opens, and a field takes the focus, before any click.
first("mousedown", (event) => isSecondHalf(press) && ignore(event));

first("click", (event) => {
  // A screen reader can click a button with no press before it. So does a label, on its own field.
  const tap = press ?? (event.target.closest("button") && pressOf(event, "click"));
  press = null;
  if (isSecondHalf(tap)) ignore(event);
  else if (tap) last = { ...tap, at: timeOf(event), onKeypad: Boolean(event.target.closest(".keypad")) };
});
