// Shows one notice at a time, in the place that is kept for them. On a TV each leaves by itself.
import { fragment, h, onClick, part } from "./dom.js";
import { notices } from "./draw/notices.js";
import { morph } from "./morph.js";

const LEAST_MS = 6000;
const MS_A_LETTER = 50;

/** The ids of those that wait, with the one on show first. @type {string[]} */
let order = [];
/** @type {Set<string>} */
const putAway = new Set();
let singly = false;
let leaving = { id: "", timer: 0 };
let redraw = () => {};

/** @param {Element} [notice] */
const isRequest = (notice) => Boolean(notice?.matches(".alert"));

/** @param {View} view @param {Game | undefined} game */
export function showNotices(view, game) {
  redraw = () => showNotices(view, game);
  singly &&= view.knocks.length > 0;
  const all = new Map(notices(view, game, singly).map((each) => [each.id, each]));
  const waiting = [...all.keys()].filter((id) => !putAway.has(id));
  const [old, fresh] = [
    order.filter((id) => waiting.includes(id)),
    waiting.filter((id) => !order.includes(id)),
  ];
  // What is new comes first, except on a TV, and never in place of a request that a finger may be over.
  const isTv = view.viewer.role === "tv";
  order = isTv || isRequest(all.get(old[0])) ? [...old, ...fresh] : [...fresh, ...old];

  const shown = all.get(order[0]);
  const more = order.length - 1;
  const next = isRequest(shown)
    ? more > 0 && h("button.next", { type: "button", "data-later": true }, `${more} more`)
    : h(
        "button.next",
        { type: "button", "data-dismiss": true, "aria-label": "Put it away" },
        "✕",
        more > 0 && h("small", {}, `${more} more`),
      );
  if (isTv) leaveInTime(shown);
  morph(part("notices"), fragment(shown && [shown, !isTv && next]));
}

/** @param {Element} [notice] */
function leaveInTime(notice) {
  if ((notice?.id ?? "") === leaving.id) return;
  clearTimeout(leaving.timer);
  const ms = LEAST_MS + MS_A_LETTER * (notice?.textContent?.length ?? 0);
  leaving = { id: notice?.id ?? "", timer: notice ? window.setTimeout(dismiss, ms) : 0 };
}

function dismiss() {
  putAway.add(order[0]);
  redraw();
}

export function forgetNotices() {
  order = [];
  redraw = () => {};
  leaveInTime();
  part("notices").replaceChildren();
}

onClick("#notices [data-dismiss]", dismiss);

onClick("#notices [data-later]", () => {
  order = [...order.slice(1), order[0]];
  redraw();
});

onClick("#notices [data-singly]", () => {
  singly = true;
  redraw();
});
