// Requests to the table, and telling the user when one is refused.
import { find } from "./dom.js";
import { Refusal } from "./refusal.js";
import { keys } from "./tokens.js";
import { transport } from "./transport.js";

/** Set by the table's page. @type {Caller} */
export const caller = { table: null, token: null, seat: null };

/**
 * Gets a path, or posts a body to it. One with no leading slash is the table's own, and any other is the host's.
 * @param {string} path
 * @param {object} [body]
 */
export const request = (path, body) =>
  path.startsWith("/")
    ? transport.answer(path, { token: keys.get("host") }, body)
    : transport.answer(`/api/tables/${caller.table}/${path}`, caller, body);

let fading = 0;

/** Shows a refusal to the user. Any other error is a bug, and is thrown on. @param {unknown} error */
export function complain(error) {
  if (!(error instanceof Refusal)) throw error;
  const toast = document.querySelector("dialog[open] .toast") ?? find(".toast:not(dialog *)");
  hush();
  toast.textContent =
    error.message[0].toUpperCase() + error.message.slice(1).replace(/[^?.]$/, "$&.");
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
