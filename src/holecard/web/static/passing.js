// Passing the GM's screen to a player: it is covered on the way there and on the way back.
import { caller, complain, request } from "./requests.js";

const cover = document.querySelector("#cover");
const holderKey = `holecard:passed:${document.body.dataset.table}`;
let screen;

function coverWith(title, words, button, uncover) {
  screen.blank();
  cover.querySelector("h2").textContent = title;
  cover.querySelector("p").textContent = words;
  cover.querySelector("button").textContent = button;
  // Escape closes a dialog, and must not lift a cover.
  cover.returnValue = "";
  cover.onclose = () => (cover.returnValue ? uncover() : cover.showModal());
  cover.showModal();
}

// Who holds the screen is kept for the tab, so that a reload neither lifts a cover
// nor shows a player the GM's page.
const holder = () => JSON.parse(sessionStorage.getItem(holderKey));

function become(next) {
  caller.seat = next?.seat ?? null;
  if (next) sessionStorage.setItem(holderKey, JSON.stringify(next));
  else sessionStorage.removeItem(holderKey);
  document.documentElement.className = next ? "as-seat passed" : "as-gm";
}

function handOver({ seat, name }) {
  become({ seat, name });
  coverWith(`Pass the screen to ${name}`, "Everyone else, look away.", `I am ${name}`, screen.show);
}

async function passTo({ pass: seat, name }) {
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

// `given` has `blank`, which empties the page, and `show`, which fills it for the current caller.
export function allowPassing(given) {
  screen = given;
  document.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    if (!button) return;
    if (cover.contains(button)) cover.close("lifted");
    if (button.dataset.pass) passTo(button.dataset).catch(complain);
    if (button.matches(".hand-back")) handBack();
  });
  const held = holder();
  if (!held) screen.show();
  else if (held.done) handBack();
  else handOver(held);
}
