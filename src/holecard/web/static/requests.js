// Requests to the server, and telling the user when one is refused.
import { find } from "./dom.js";
import { keys } from "./tokens.js";

/**
 * Set by the table's page. Paths with no leading slash are the table's own.
 * @type {{table: string | null, token: string | null, seat: string | null}}
 */
export const caller = { table: null, token: null, seat: null };

export const UNREACHABLE = "the table cannot be reached just now";

export class Refusal extends Error {
  /** @param {string} message @param {number} status The HTTP status, or 0 if there was no answer. */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** @param {Response} response */
export const isOurs = (response) => response.headers.get("Answered-By") === "Holecard";

/** Gets a path, or posts a body to it. @param {string} path @param {object} [body] @param {AbortSignal} [signal] */
export async function request(path, body, signal) {
  const isTables = !path.startsWith("/");
  const token = isTables ? caller.token : keys.get("host");
  /** @type {Record<string, string>} */
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  if (isTables && caller.seat) headers["Holecard-Seat"] = caller.seat;
  const options = { headers, signal };
  if (body !== undefined) {
    const isFile = body instanceof Blob;
    headers["Content-Type"] = isFile ? "application/octet-stream" : "application/json";
    Object.assign(options, { method: "POST", body: isFile ? body : JSON.stringify(body) });
  }
  let response;
  try {
    response = await fetch(isTables ? `/api/tables/${caller.table}/${path}` : path, options);
  } catch {
    throw new Refusal(UNREACHABLE, 0);
  }
  if (response.ok) return response;
  // A proxy whose tunnel is down answers in our place, with 404 among others.
  if (!isOurs(response) && ![413, 500].includes(response.status)) throw new Refusal(UNREACHABLE, 0);
  const { detail } = await response.json().catch(() => ({}));
  throw new Refusal(detail ?? `the server answered ${response.status}`, response.status);
}

let fading = 0;

/** Shows a refusal to the user. Any other error is a bug, and is thrown on. @param {unknown} error */
export function complain(error) {
  if (!(error instanceof Refusal)) throw error;
  const toast = document.querySelector("dialog[open] .toast") ?? find("body > .toast");
  hush();
  toast.textContent = error.message[0].toUpperCase() + error.message.slice(1).replace(/[^?.]$/, "$&.");
  fading = setTimeout(hush, 8000);
}

export function hush() {
  clearTimeout(fading);
  for (const toast of document.querySelectorAll(".toast")) toast.textContent = "";
}

/** @param {string} path @param {string} name */
export async function download(path, name) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await (await request(path)).blob());
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
