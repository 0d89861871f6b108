// Passing the GM's screen to a player: it is covered on the way there and on the way back.
import { find, onClick, part } from "./dom.js";
import { caller, complain, request } from "./requests.js";
import { mayLeave } from "./unsaved.js";

/** @typedef {{seat: string, name: string, done?: boolean}} Holder */
/** @typedef {{blank: () => void, show: () => void}} Screen `blank` empties the page, and `show` fills it for the current caller. */

const cover = /** @type {HTMLDialogElement} */ (part("cover"));
const holderKey = `holecard:passed:${document.body.dataset.table}`;
/** @type {Screen} */
let screen;

/** @param {string} title @param {string} words @param {string} button @param {() => void} uncover */
function coverWith(title, words, button, uncover) {
  screen.blank();
  find("h2", cover).textContent = title;
  find("p", cover).textContent = words;
  find("button", cover).textContent = button;
  // Escape closes a dialog, and must not lift a cover.
  cover.returnValue = "";
  cover.onclose = () => (cover.returnValue ? uncover() : cover.showModal());
  cover.showModal();
}

// Who holds the screen is kept for the tab, so that a reload neither lifts a cover
// nor shows a player the GM's page.
const holder = () => JSON.parse(sessionStorage.getItem(holderKey) ?? "null");

/** @param {Holder | null} next */
function become(next) {
  caller.seat = next?.seat ?? null;
  if (next) sessionStorage.setItem(holderKey, JSON.stringify(next));
  else sessionStorage.removeItem(holderKey);
  document.documentElement.className = next ? "as-seat passed" : "as-gm";
}

/** @param {Holder} next */
function handOver({ seat, name }) {
  become({ seat, name });
  coverWith(`Pass the screen to ${name}`, "Everyone else, look away.", `I am ${name}`, screen.show);
}

/** @param {DOMStringMap} dataset */
async function passTo({ pass: seat = "", name = "" }) {
  if (!(await mayLeave())) return;
  await request(`seats/${seat}/screen`, {});
  handOver({ seat, name });
}

export function handBack() {
  become({ ...holder(), done: true });
  coverWith("Your cards are hidden", "Pass the screen back.", "Back to the table", () => {
    become(null);
    screen.show();
  });
}

/** For when there is no table left to pass the screen at. */
export function stopPassing() {
  if (holder()) become(null);
  cover.onclose = null;
  cover.close();
}

/** @param {Screen} given */
export function allowPassing(given) {
  screen = given;
  onClick("button", (button) => {
    if (cover.contains(button)) cover.close("lifted");
    if (button.dataset.pass) passTo(button.dataset).catch(complain);
    if (button.matches(".hand-back")) handBack();
  });
  const held = holder();
  if (!held) screen.show();
  else if (held.done) handBack();
  else handOver(held);
}
