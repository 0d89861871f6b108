// The first page: the host's tables, and the door for everyone else.
import "./actions.js";
import { keys, pageOf } from "./tokens.js";
import { morph } from "./morph.js";
import { complain, request } from "./requests.js";

const part = (id) => document.getElementById(id);

function show(id, html) {
  part(id).replaceChildren();
  morph(part(id), html);
}

async function showTables() {
  try {
    show("tables", await (await request("/api/tables")).text());
    part("host").hidden = true;
    part("visiting")?.remove();
  } catch (error) {
    if (error.status === 401) keys.forget("host");
    throw error;
  }
}

const look = (table, token) => fetch(`/api/tables/${table}`, { headers: { Authorization: `Bearer ${token}` } });

async function showVisitorsTables(list) {
  for (const table of keys.tables("gm")) {
    const answer = await look(table, keys.get("gm", table));
    if ([401, 404].includes(answer.status)) keys.forget("gm", table);
    if (!answer.ok) continue;
    const link = Object.assign(document.createElement("a"), { href: pageOf("gm", table) });
    link.appendChild(document.createElement("b")).textContent = (await answer.json()).name;
    list.appendChild(document.createElement("li")).append(link);
  }
}

async function findTable(code) {
  show("door", await (await request("/api/door", { join_code: code })).text());
  const { table } = part("door").querySelector("h2").dataset;
  const token = keys.get("seat", table);
  const seated = token && (await look(table, token));
  if (seated?.ok) location.replace(pageOf("seat", table));
  else part("door").querySelector("[name=name]").focus();
}

function onSubmit(id, handle) {
  part(id).addEventListener("submit", (event) => {
    event.preventDefault();
    handle(event.target.elements[0].value.trim()).catch(complain);
  });
}

onSubmit("find", findTable);
onSubmit("unlock", (key) => {
  keys.set("host", null, key);
  return showTables();
});

function start() {
  // The key rides in the fragment, which a browser never sends, and is then wiped from the address.
  const given = new URLSearchParams(location.hash.slice(1)).get("host");
  if (given) {
    keys.set("host", null, given);
    history.replaceState(null, "", location.pathname);
  }
  if (keys.get("host")) showTables().catch(complain);
}

const code = part("find").elements.join_code.value;
if (code) {
  part("host").hidden = true;
  findTable(code).catch(complain);
} else {
  addEventListener("hashchange", start);
  start();
  if (part("visiting") && !keys.get("host")) showVisitorsTables(part("visiting").querySelector("ul"));
}
