// On a tap, explains any term on the felt under the rules of the game that is shown, or gives the whole of a note.
import { fragment, h, part } from "./dom.js";
import { complain, request } from "./requests.js";
import { shownGame } from "./screen.js";

const MARGIN_PX = 8;
/** @type {Element | null} */
let explained = null;

function hide() {
  explained = null;
  part("tip").replaceChildren();
}

/** A title and a text. @param {HTMLElement} word */
async function wordsFor({ dataset: { term }, textContent }) {
  if (!term) return ["", textContent];
  return (await (await request(`sheets/terms?game=${shownGame()?.id ?? ""}`)).json())[term];
}

/** @param {HTMLElement} word */
async function explain(word) {
  explained = word;
  const [title, meaning] = await wordsFor(word);
  if (explained !== word) return;
  const tip = part("tip");
  (word.closest("dialog") ?? document.body).append(tip);
  tip.replaceChildren(
    fragment(
      title && h("b", {}, title),
      word.dataset.sum && h("p.sum", {}, word.dataset.sum),
      h("p", {}, meaning),
    ),
  );
  const [at, size] = [word.getBoundingClientRect(), tip.getBoundingClientRect()];
  const left = Math.min(at.left + (at.width - size.width) / 2, innerWidth - size.width - MARGIN_PX);
  const above = at.top - size.height - MARGIN_PX;
  tip.style.left = `${Math.max(MARGIN_PX, left)}px`;
  tip.style.top = `${above > 0 ? above : at.bottom + MARGIN_PX}px`;
}

document.addEventListener("click", ({ target }) => {
  const word =
    target instanceof Element ? target.closest("[data-term], .felt .note:not(:empty)") : null;
  // The GM's tap on an outcome opens its hand instead.
  const isWanted =
    word instanceof HTMLElement &&
    word !== explained &&
    !word.matches("[data-hand], [data-hand] :is(.stamp, .note)");
  hide();
  if (isWanted) explain(word).catch(complain);
});
document.addEventListener("keydown", ({ key }) => key === "Escape" && hide());
