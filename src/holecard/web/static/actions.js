// Forms and buttons with `data-post` send JSON. `data-then` names what follows success.
import { keys, pageOf } from "./tokens.js";
import { complain, download, hush, request } from "./requests.js";
import "./taps.js";
import { minutesEastOfUtc } from "./times.js";

const PATIENCE_MS = 2000;

function enter(role, table, token, query = "") {
  keys.set(role, table, token);
  location.assign(pageOf(role, table) + query);
}

/** What the table's page adds: a quicker way to send a move, and what follows any other request. */
export const hooks = { move: async (/** @type {object} */ _move) => false, done: () => {} };

export const afterwards = {
  guide: (answer) => enter("seat", answer.id, answer.token, "?guide"),
  reset: (_, form) => form.reset(),
  gm: (answer) => enter("gm", answer.id, answer.gm_token),
  seat: (answer) => enter("seat", answer.id, answer.token),
  "be-tv": (answer) => enter("tv", answer.id, answer.token),
};

// `a.b` nests, `a[]` gathers a list in the order it was ticked, and `a+` is appended to `a`.
export function fieldsOf(form, submitter) {
  const body = {};
  const inputs = [...form.elements].filter(
    (input) => input.name && !input.disabled && (input.type !== "submit" || input === submitter),
  );
  const rank = (input) => (input.name.endsWith("+") ? Infinity : (input.tickedAt ?? 0));
  for (const input of inputs.sort((a, b) => rank(a) - rank(b) || 0)) {
    const path = input.name.replace(/\[\]$|\+$/, "").split(".");
    const key = path.pop();
    const holder = path.reduce((outer, part) => (outer[part] ??= {}), body);
    const isList = input.name.endsWith("[]");
    if (input.type === "checkbox" && !isList) holder[key] = input.checked;
    else if (["checkbox", "radio"].includes(input.type) && !input.checked) continue;
    else if (isList) (holder[key] ??= []).push(input.value);
    else holder[key] = input.name.endsWith("+") ? holder[key] + input.value : input.value;
  }
  return body;
}

async function send(source, body, path = source.dataset.post) {
  hush();
  try {
    if (["steps", "rolls"].includes(path) && (await hooks.move(body))) return await afterwards[source.dataset.then]?.(null, source);
    const response = await request(path, body);
    hooks.done();
    const isJson = response.headers.get("Content-Type").includes("json");
    await afterwards[source.dataset.then]?.(await (isJson ? response.json() : response.text()), source);
  } catch (error) {
    // A form that saves as it changes must not go on showing what was refused.
    if ("instant" in source.dataset) source.reset();
    // A dialog that the table has overtaken would be refused every time, so it is read again.
    if (error.status === 409 && source.matches("dialog button")) await afterwards.refresh().catch(() => {});
    complain(error);
  }
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.dataset.post) return;
  event.preventDefault();
  send(form, fieldsOf(form, event.submitter));
});

document.addEventListener("change", ({ target }) => {
  target.tickedAt = performance.now();
  if (target.dataset.upload && target.files.length) {
    const [file] = target.files;
    send(target, file, `${target.dataset.upload}?name=${encodeURIComponent(file.name)}`).finally(() => {
      target.value = "";
    });
  }
  if (target.form && "instant" in target.form.dataset) target.form.requestSubmit();
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.dataset.post) send(button, JSON.parse(button.dataset.body));
  if (button?.dataset.download) save(button).catch(complain);
});

// `data-first` is posted beforehand. With `data-patient`, a table that is busy is asked again.
// With `data-local-times`, the file is asked for in the reader's time zone.
async function save(button) {
  const { first, as: name, patient, localTimes } = button.dataset;
  const path = button.dataset.download + (localTimes === undefined ? "" : `?offset=${minutesEastOfUtc()}`);
  if (first) await request(first, {});
  const wish = (save.latest = {});
  while (save.latest === wish) {
    try {
      return await download(path, name);
    } catch (error) {
      if (patient === undefined || error.status !== 409) throw error;
      button.textContent = "It will be saved when the game ends";
      await new Promise((resume) => setTimeout(resume, PATIENCE_MS));
    }
  }
}
