// The table's page, for the GM, a player or the TV. The server sends markup for whatever changed.
import { afterwards } from "./actions.js";
import { oddsBasis, refreshAnswers } from "./answers.js";
import { chime } from "./chime.js";
import { refill } from "./filling.js";
import { keys, pageOf } from "./tokens.js";
import { Line } from "./socket.js";
import { morph } from "./morph.js";
import { allowPassing, handBack, stopPassing } from "./passing.js";
import { caller, complain, request } from "./requests.js";
import { closeSheet, refreshSheet } from "./dialogs.js";
import { forgetStory, tell } from "./story.js";

const LONELY_MS = 40_000;
const { table, role } = document.body.dataset;
const part = (id) => document.getElementById(id);
let asked = null;

function paint({ regions, said, title, headline, asked: nowAsked }) {
  const hadFocus = part("controls").contains(document.activeElement);
  const basis = oddsBasis();
  for (const [name, html] of Object.entries(regions)) morph(part(name), html);
  if (hadFocus && !part("controls").contains(document.activeElement)) {
    part("controls").focus({ preventScroll: true });
  }
  refill();
  refreshAnswers();
  if (basis !== oddsBasis()) refreshSheet().catch(complain);
  tell(said, { aloud: asked !== null });
  if (part("headline").textContent !== headline) part("headline").textContent = headline;
  part("headline").classList.toggle("yours", Boolean(nowAsked));
  document.title = `${nowAsked ? "▶ Your turn · " : ""}${title} · Holecard`;
  const before = asked;
  asked = nowAsked;
  if (nowAsked && before === "") chime();
  if (role === "seat" && nowAsked && nowAsked !== before) {
    document.querySelector(".place[data-mine]")?.scrollIntoView({ block: "nearest" });
  }
  if (caller.seat && before && !nowAsked) handBack();
}

function showOffline(words) {
  part("offline").textContent = words;
  part("controls").inert = Boolean(words);
}

function blank() {
  line.close();
  closeSheet();
  forgetStory();
  for (const id of ["felt", "lore", "controls", "call", "seats", "seal", "headline"]) part(id).replaceChildren();
  part("top").querySelectorAll("nav, .knock").forEach((node) => node.remove());
  asked = null;
}

function showEnd(headline, html) {
  blank();
  showOffline("");
  part("top").querySelector("button")?.remove();
  part("headline").classList.remove("yours");
  part("headline").textContent = headline;
  document.title = "Holecard";
  morph(part("felt"), html);
}

async function unwelcome() {
  if (caller.seat) return handBack();
  // Another tab may have been given a newer token.
  if (keys.get(role, table) === caller.token) keys.forget(role, table);
  if (role === "gm" && (await takeChair())) return line.open();
  showEnd(
    "This device has no place at this table",
    '<p class="panel">The GM may have signed it out. <a href="/">Join with the table\'s code</a></p>',
  );
}

function deleted() {
  for (const each of ["gm", "seat", "tv"]) keys.forget(each, table);
  stopPassing();
  showEnd("This table has been deleted", '<p class="panel"><a href="/">Go to the first page</a></p>');
}

async function takeChair() {
  if (!keys.get("host")) return false;
  try {
    caller.token = (await (await request(`/api/tables/${table}/gm`, {})).json()).gm_token;
  } catch {
    return false;
  }
  keys.set("gm", table, caller.token);
  return true;
}

const line = new Line(`/api/tables/${table}/live`, () => ({ token: caller.token, seat: caller.seat }), {
  message(message) {
    showOffline("");
    if (message.knocking) part("headline").textContent = "Waiting for the GM to let you in";
    if (message.regions) paint(message);
  },
  offline: (reason) => showOffline(`${reason || "Offline."} Reconnecting…`),
  unwelcome,
  deleted,
});

afterwards.tv = ({ token }) => {
  keys.set("tv", table, token);
  if (!open(pageOf("tv", table))) location.assign(pageOf("tv", table));
};

afterwards.home = () => location.assign("/");

// A GM's link carries its token in the fragment. It never displaces one that this browser holds.
const linked = new URLSearchParams(location.hash.slice(1)).get("token");
if (linked) history.replaceState(null, "", location.pathname);
if (linked && !keys.get(role, table)) keys.set(role, table, linked);
document.addEventListener("shown", () => {
  if (part("gm-link")) part("gm-link").value = `${location.origin}${pageOf("gm", table)}#token=${caller.token}`;
});

Object.assign(caller, { table, token: keys.get(role, table) ?? "" });
if (role === "gm") {
  allowPassing({ blank, show: () => line.open() });
  setInterval(() => {
    const trouble = document.querySelector("[data-nobody] .trouble");
    if (trouble && !trouble.offered) trouble.open = trouble.offered = true;
  }, LONELY_MS);
} else {
  line.open();
}
