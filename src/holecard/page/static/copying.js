// A button with `data-copy` puts that text on the clipboard, and says so for a moment.
import { h, onClick } from "./dom.js";

const SAID_MS = 2000;

onClick("button[data-copy]", (button) => {
  // The newer Clipboard API is missing over plain HTTP, which is how phones on a Wi-Fi come.
  const field = /** @type {HTMLTextAreaElement} */ (h("textarea.unseen", { readonly: true }));
  field.value = button.dataset.copy ?? "";
  button.after(field);
  field.select();
  const said = h(
    "span.copied",
    { role: "status" },
    document.execCommand("copy") ? "Copied" : "Not copied",
  );
  field.remove();
  button.focus();
  button.append(said);
  setTimeout(() => said.remove(), SAID_MS);
});
