// Odds and hints arrive after the page does, so that a slow one delays nothing.
// An element's `data-answer` is a path to fetch. In a form, `data-preview` is where to post it,
// and `data-ignores` names the fields that have no bearing on the answer.
import { fieldsOf } from "./actions.js";
import { h, onClick } from "./dom.js";
import { answered, morph } from "./morph.js";
import { Refusal, UNREACHABLE } from "./refusal.js";
import { request } from "./requests.js";

const AGAIN_MS = 3000;
const SETTLE_MS = 150;

/** @typedef {{path: string, body?: object, basis: string | null}} Question */

/** Each element's latest question. An answer to any other is dropped. @type {WeakMap<Element, Question>} */
const questions = new WeakMap();
/** @type {WeakMap<Element, number>} */
const timers = new WeakMap();
let oddsBasis = "";

/** Takes a text that changes whenever the table's rules, seats or shoe do. @param {string} basis */
export function setOddsBasis(basis) {
  oddsBasis = basis;
}

/** @param {HTMLElement} holder */
const isHint = (holder) => holder.dataset.answer?.startsWith("hint");

/** @param {HTMLElement} holder @returns {Question} */
function questionOf(holder) {
  const { answer = "", preview, ignores = "" } = holder.dataset;
  const form = holder.closest("form");
  const body = preview && form ? fieldsOf(form) : undefined;
  if (body) for (const name of ignores.split(" ")) delete body[name];
  return { path: preview ?? answer, body, basis: isHint(holder) ? null : oddsBasis };
}

// A form's fields come in the order in which they were changed, which makes no new question.
/** @param {string} _ @param {Json} value */
const sorted = (_, value) => (value?.constructor === Object ? Object.entries(value).sort() : value);
/** @param {Question} [question] */
const spelt = (question) => JSON.stringify(question, sorted);

/** @param {HTMLElement} holder @param {Question} asking */
async function fill(holder, asking) {
  try {
    const html = await (await request(asking.path, asking.body)).text().catch(() => {
      throw new Refusal(UNREACHABLE, 0);
    });
    if (questions.get(holder) !== asking) return;
    holder.querySelector(".working")?.remove();
    morph(holder, html);
    if (holder.querySelector("[data-pending]")) ask(holder, asking, AGAIN_MS);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (questions.get(holder) === asking) showRefusal(holder, error);
  }
}

/** @param {HTMLElement} holder @param {Refusal} refusal */
function showRefusal(holder, { status, message }) {
  holder.textContent = status === 409 ? "" : `No ${isHint(holder) ? "hint" : "odds"}: ${message}.`;
  const mayPass = status === 0 || status === 429 || status >= 500;
  if (mayPass) holder.append(h("button", { type: "button" }, "Try again"));
}

/** @param {HTMLElement} holder @param {Question} question @param {number} wait */
function ask(holder, question, wait) {
  answered.add(holder);
  questions.set(holder, question);
  clearTimeout(timers.get(holder));
  timers.set(
    holder,
    setTimeout(() => holder.isConnected && fill(holder, question), wait),
  );
}

/** The old answer and its links are hidden but keep their room, so that nothing moves under a finger. @param {Element} holder */
function markStale(holder) {
  if (!holder.firstElementChild) holder.textContent &&= "Working out the odds…";
  else if (!holder.querySelector(".working")) {
    holder.append(h("p.working.hint", {}, "Working out the odds…"));
  }
}

/** Asks every question on the page that is new, or has changed since it was last asked. */
export function refreshAnswers() {
  for (const holder of document.querySelectorAll(
    "[data-answer]:not([data-on-request]), [data-preview]",
  )) {
    // Odds that are folded away are not worth solving.
    if (!(holder instanceof HTMLElement) || holder.closest("details:not([open])")) continue;
    const [before, question] = [questions.get(holder), questionOf(holder)];
    if (spelt(before) === spelt(question)) continue;
    if (before) markStale(holder);
    ask(holder, question, before ? SETTLE_MS : 0);
  }
}

for (const kind of ["shown", "input", "change"]) document.addEventListener(kind, refreshAnswers);
document.addEventListener("toggle", refreshAnswers, true);
// A form announces a reset before it clears its fields.
document.addEventListener("reset", () => setTimeout(refreshAnswers));

onClick("button", (button) => {
  const holder = button.closest("[data-answer], [data-preview]");
  if (!(holder instanceof HTMLElement)) return;
  holder.textContent = isHint(holder) ? "Thinking…" : "Working out the odds…";
  ask(holder, questionOf(holder), 0);
});
