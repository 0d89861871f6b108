// The parts of the page that the server renders: the lobby, and the GM's form for calling a check.
import { afterwards, fieldsOf, forgetOrder } from "./actions.js";
import { refreshAnswers } from "./answers.js";
import { onClick, part } from "./dom.js";
import { morph } from "./morph.js";
import { request } from "./requests.js";

/** The fields that a prepared check fills in, as they stand without one. */
const USUAL = {
  about: "",
  skill: "",
  difficulty: "normal",
  together: "each",
  opposition: "",
  challenge: "",
  privacy: "public",
};

/** The prepared check that the form was last filled in from. @type {{id?: string, values: Record<string, string>}} */
let filled = { values: {} };
let loads = 0;
let ladderAsked = "";
let basis = "";

const callForm = () => /** @type {HTMLFormElement | null} */ (document.getElementById("new-check"));

/** @param {string} selector */
const inputs = (selector) =>
  /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll(`#new-check ${selector}`)]);

/** @param {View} view */
export async function loadForms({ viewer: { role }, forms, games }) {
  const load = ++loads;
  // The lobby reads the table's history, so it is not fetched while a game hides it.
  const isBetween = games.every((each) => each.stale);
  if (!isBetween) part("lobby").replaceChildren();
  const names = [...(role === "gm" ? ["call"] : []), ...(isBetween ? ["lobby"] : [])];
  const pages = await Promise.all(
    names.map(async (name) => (await request(`sheets/${name}`)).text()),
  );
  if (load !== loads) return;
  for (const [place, name] of names.entries()) morph(part(name), pages[place]);
  basis = forms;
  keepInStep();
  refreshAnswers();
}

export function forgetForms() {
  loads += 1;
  for (const id of ["call", "lobby"]) part(id).replaceChildren();
}

/**
 * Fills the form in from the prepared check that is picked, if that has changed, and gives its values.
 * @param {HTMLFormElement} form
 */
function fillFromPrepared(form) {
  const [picked] = inputs("[name=prepared]:checked");
  const values = JSON.parse(picked?.dataset.values ?? "{}");
  const isNew = picked?.value !== filled.id;
  for (const [name, usual] of Object.entries(USUAL)) {
    const field = /** @type {HTMLInputElement | null} */ (form.elements.namedItem(name));
    const [was, now] = [filled.values[name] ?? usual, values[name] ?? usual];
    // What the GM chose stays, unless the check has its own. A check never makes their private one public.
    const isFilled = now === usual ? field?.value === was : isNew || now !== was;
    if (field && isFilled && !(name === "privacy" && field.value === "gm" && was !== "gm"))
      field.value = now;
  }
  filled = { id: picked?.value, values };
  return values;
}

/** Shows what the form would deal: each actor's rating, and the odds on each difficulty. */
function keepInStep() {
  const form = callForm();
  if (!form) return;
  // If the picked skill or prepared check has gone, the usual choice is picked again.
  for (const usual of inputs("[type=radio][checked]"))
    usual.checked ||= !inputs(`[name=${usual.name}]:checked`).length;
  const prepared = fillFromPrepared(form);
  form.dataset.goesTo = filled.id ? `prepared/${filled.id}/deal` : "checks";
  const actors = inputs("[name='actors[]']");
  const several = actors.filter((each) => each.checked).length > 1;
  if (!several && !prepared.about) inputs("[name=together][value=each]")[0].checked = true;
  // A control that would have no bearing is turned off, so that no choice is sent and then ignored.
  for (const each of inputs("[data-for-checks]")) each.disabled = Boolean(prepared.is_match);
  for (const each of inputs("[name=together]")) each.disabled = !several;
  for (const { value, checked } of actors)
    inputs(`[name='skills.${value}']`)[0].disabled = !checked;
  const call = fieldsOf(form);
  for (const { dataset, value, nextElementSibling } of actors) {
    const rating =
      call.skills?.[value] ||
      (/^\d$/.test(call.skill)
        ? call.skill
        : JSON.parse(dataset.skills ?? "{}")[call.skill?.toLowerCase()]);
    nextElementSibling?.setAttribute("data-rating", String(rating ?? 0));
  }
  for (const each of form.querySelectorAll("[data-brief]"))
    each.toggleAttribute("hidden", each.getAttribute("data-brief") !== call.prepared);
  const everyone = inputs("[data-in-party]");
  document
    .querySelector("[data-everyone]")
    ?.setAttribute("aria-pressed", String(everyone.every((each) => each.checked)));
  showLadder({ ...call, about: "", opposition: "", difficulty: "normal" });
}

/** @param {object} call */
async function showLadder(call) {
  const question = JSON.stringify([call, basis]);
  const figures = [...document.querySelectorAll("[data-odds-of]")];
  if (question === ladderAsked && figures.every((each) => each.hasAttribute("data-odds"))) return;
  ladderAsked = question;
  for (const each of figures) each.removeAttribute("data-odds");
  // With no odds the buttons still work, and a call that is refused says why when it is dealt.
  const ladder = await request("odds/ladder", call).then(
    (answer) => answer.json(),
    () => null,
  );
  if (!ladder || question !== ladderAsked) return;
  for (const each of document.querySelectorAll("[data-odds-of]")) {
    each.setAttribute(
      "data-odds",
      `${Math.round(100 * ladder[each.getAttribute("data-odds-of") ?? ""])}%`,
    );
  }
}

document.addEventListener("change", ({ target }) => {
  if (target instanceof Element && target.closest("#new-check")) keepInStep();
});

onClick("[data-everyone]", () => {
  const everyone = inputs("[data-in-party]");
  const wanted = !everyone.every((each) => each.checked);
  for (const each of everyone) each.checked = wanted;
  forgetOrder(inputs("[name='actors[]']"));
  keepInStep();
  refreshAnswers();
});

// After a deal the form starts afresh, except for how the cards are dealt.
afterwards.called = (_, form) => {
  const [real] = inputs("[name=real]");
  const { checked } = real;
  form.reset();
  filled = { values: {} };
  real.checked = checked;
  form.querySelector("details")?.removeAttribute("open");
  document.documentElement.removeAttribute("data-meanwhile");
  keepInStep();
};
