// The one dialog that slides over the table. A button's `data-sheet` names what it shows.
import { afterwards } from "./actions.js";
import { refill } from "./filling.js";
import { morph } from "./morph.js";
import { complain, hush, request } from "./requests.js";

const sheet = document.querySelector("#sheet");
const body = document.querySelector("#sheet-body");
let showing = "";

export async function openSheet(name) {
  showSheet(await (await request(`sheets/${name}`)).text(), name);
}

export function showSheet(html, name = "") {
  const isSame = sheet.open && name && name.split("?")[0] === showing.split("?")[0];
  if (!isSame) body.replaceChildren();
  morph(body, html);
  refill();
  showing = name;
  hush();
  if (!sheet.open) sheet.showModal();
  if (!isSame) sheet.scrollTop = 0;
  if (!sheet.contains(document.activeElement)) sheet.querySelector("button").focus();
  sheet.dispatchEvent(new Event("shown", { bubbles: true }));
}

/** Brings an open sheet with `data-follows-table` up to date, keeping what was typed in it. */
export async function refreshSheet() {
  const name = showing;
  if (!sheet.open || !body.querySelector("[data-follows-table]")) return;
  const html = await (await request(`sheets/${name}`)).text();
  if (sheet.open && showing === name) showSheet(html, name);
}

export function closeSheet() {
  sheet.close();
  body.replaceChildren();
}

afterwards.close = closeSheet;
afterwards.sheet = (html) => showSheet(html);
afterwards.prepare = () => openSheet("prepare");
afterwards.party = () => openSheet("party");
afterwards.refresh = async () => sheet.open && openSheet(showing);

document.addEventListener("click", ({ target }) => {
  const name = target.closest("button")?.dataset.sheet;
  if (name) openSheet(name).catch(complain);
});

// A closed dialog must stop asking for odds, so that their solve is stopped too.
sheet.addEventListener("close", () => sheet.open || body.replaceChildren());
