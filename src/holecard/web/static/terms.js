// Explains any term on the felt, on a tap, under the rules of the game that is shown.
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

/** @param {HTMLElement} word */
async function explain(word) {
  explained = word;
  const terms = await (await request(`sheets/terms?game=${shownGame()?.id ?? ""}`)).json();
  if (explained !== word) return;
  const [title, meaning] = terms[word.dataset.term ?? ""];
  const tip = part("tip");
  (word.closest("dialog") ?? document.body).append(tip);
  tip.replaceChildren(fragment(h("b", {}, title), word.dataset.sum && h("p.sum", {}, word.dataset.sum), h("p", {}, meaning)));
  const [at, size] = [word.getBoundingClientRect(), tip.getBoundingClientRect()];
  const left = Math.min(at.left + (at.width - size.width) / 2, innerWidth - size.width - MARGIN_PX);
  const above = at.top - size.height - MARGIN_PX;
  tip.style.left = `${Math.max(MARGIN_PX, left)}px`;
  tip.style.top = `${above > 0 ? above : at.bottom + MARGIN_PX}px`;
}

document.addEventListener("click", ({ target }) => {
  const word = target instanceof Element ? target.closest("[data-term]") : null;
  // The GM's tap on an outcome opens its hand instead.
  const isWanted = word instanceof HTMLElement && word !== explained && !word.matches("[data-hand], [data-hand] .stamp");
  hide();
  if (isWanted) explain(word).catch(complain);
});
document.addEventListener("keydown", ({ key }) => key === "Escape" && hide());
