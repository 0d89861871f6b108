// Odds and hints arrive after the page does, so that a slow one delays nothing.
// An element's `data-answer` is a path to fetch. In a form, `data-preview` is where to post it,
// and `data-ignores` names the fields that have no bearing on the answer.
import { fieldsOf } from "./actions.js";
import { morph } from "./morph.js";
import { Refusal, request, UNREACHABLE } from "./requests.js";

const AGAIN_MS = 3000;
const SETTLE_MS = 150;

let oddsBasis = "";

/** Takes a text that changes whenever the table's rules, seats or shoe do. @param {string} basis */
export function setOddsBasis(basis) {
  oddsBasis = basis;
}

const isHint = (holder) => holder.dataset.answer?.startsWith("hint");
const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

function questionOf(holder) {
  const { answer, preview, ignores = "" } = holder.dataset;
  const body = preview && fieldsOf(holder.closest("form"));
  if (body) for (const name of ignores.split(" ")) delete body[name];
  return { path: preview ?? answer, body, basis: isHint(holder) ? null : oddsBasis };
}

// A form's fields come in the order in which they were changed, which makes no new question.
const sorted = (_, value) => (value?.constructor === Object ? Object.entries(value).sort() : value);
const spelt = (question) => JSON.stringify(question, sorted);

// `holder.asking` is the latest question. An answer to any other is dropped.
async function fill(holder) {
  const { asking } = holder;
  try {
    const html = await (await request(asking.path, asking.body)).text().catch(() => {
      throw new Refusal(UNREACHABLE, 0);
    });
    if (holder.asking !== asking) return;
    holder.querySelector(".working")?.remove();
    morph(holder, html);
    if (holder.querySelector("[data-pending]")) soon(holder, AGAIN_MS);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (holder.asking === asking) showRefusal(holder, error);
  }
}

function showRefusal(holder, { status, message }) {
  holder.textContent = status === 409 ? "" : `No ${isHint(holder) ? "hint" : "odds"}: ${message}.`;
  const mayPass = status === 0 || status === 429 || status >= 500;
  if (mayPass) holder.append(element("button", { type: "button", textContent: "Try again" }));
}

function soon(holder, wait) {
  clearTimeout(holder.timer);
  holder.timer = setTimeout(() => holder.isConnected && fill(holder), wait);
}

// The old answer and its links are hidden but keep their room, so that nothing moves under a finger.
function markStale(holder) {
  if (!holder.firstElementChild) holder.textContent &&= "Working out the odds…";
  else if (!holder.querySelector(".working")) {
    holder.append(element("p", { className: "working hint", textContent: "Working out the odds…" }));
  }
}

/** Asks every question on the page that is new, or has changed since it was last asked. */
export function refreshAnswers() {
  for (const holder of document.querySelectorAll("[data-answer]:not([data-on-request]), [data-preview]")) {
    // Odds that are folded away are not worth solving.
    if (holder.closest("details:not([open])")) continue;
    const [before, question] = [holder.asking, questionOf(holder)];
    if (spelt(before) === spelt(question)) continue;
    holder.asking = question;
    if (before) markStale(holder);
    soon(holder, before ? SETTLE_MS : 0);
  }
}

for (const kind of ["shown", "input", "change"]) document.addEventListener(kind, refreshAnswers);
document.addEventListener("toggle", refreshAnswers, true);
// A form announces a reset before it clears its fields.
document.addEventListener("reset", () => setTimeout(refreshAnswers));

document.addEventListener("click", ({ target }) => {
  const holder = target.closest("button")?.closest("[data-answer], [data-preview]");
  if (!holder) return;
  holder.textContent = isHint(holder) ? "Thinking…" : "Working out the odds…";
  holder.asking = questionOf(holder);
  soon(holder, 0);
});
