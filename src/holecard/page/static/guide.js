// Shows a guided game's words a page at a time. The moves wait until the last page has been reached.
import { fragment, h, onClick, part, post } from "./dom.js";
import { morph } from "./morph.js";
import { keys } from "./tokens.js";
import { transport } from "./transport.js";

/** @type {Record<Page["about"], string>} */
const POINTS_AT = {
  "": "",
  own: ".mine .holding",
  gm: ".dealer .holding",
  stamp: ".stamp",
  hit: "#controls .main .light",
  purse: ".near .purse",
  tally: ".near .tally",
  pot: ".pot",
  stake: ".stepper",
  double: ".switch",
};
/** @type {{guide: Guide | null, game?: string}} */
let shown = { guide: null };
let place = 0;

/** Call this once the felt and the controls are drawn. @param {Guide | null} guide @param {string} [game] */
export function showGuide(guide, game) {
  if (JSON.stringify(guide) !== JSON.stringify(shown.guide)) place = 0;
  shown = { guide, game };
  const page = guide?.pages[place];
  const then = guide && place < guide.pages.length - 1 ? "read" : guide?.then;
  const primary = { type: "button", class: "primary" };
  const button = {
    read: h("button", { ...primary, "data-next": true }, "Next"),
    next: post(`games/${game}/next`, {}, primary, "Next hand"),
    done: h("button.leave-guide", primary, "Done"),
    move: null,
  }[then ?? "move"];
  morph(part("guide"), fragment(page && h("p", { id: `page-${place}` }, page.text), button));
  part("controls").inert = then !== "move";
  for (const each of document.querySelectorAll("[data-pointed]"))
    each.removeAttribute("data-pointed");
  if (page?.about)
    document.querySelector(`main ${POINTS_AT[page.about]}`)?.setAttribute("data-pointed", "");
}

onClick("#guide [data-next]", () => {
  place += 1;
  showGuide(shown.guide, shown.game);
});

onClick(".leave-guide", () => {
  const { table } = document.body.dataset;
  location.assign(keys.get("learner-from", table) ?? transport.address(""));
  for (const each of ["learner", "learner-from"]) keys.forget(each, table);
});
