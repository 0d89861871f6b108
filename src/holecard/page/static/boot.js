// Written into every page, so that it runs even when no file can be fetched. It loads the page again
// if a script or a style was refused, and says so if the browser is too old. Keep its syntax old.
(() => {
  const TRIES = "holecard:reloads";
  const isModern =
    "structuredClone" in window &&
    ["selector(:has(a))", "container-type: size", "height: 1dvh"].every((feature) =>
      CSS.supports(`(${feature})`),
    );
  let hasFailed = false;

  /** @param {string} words */
  function say(words) {
    const note = Object.assign(document.createElement("p"), { textContent: words });
    note.setAttribute("role", "alert");
    note.style.cssText =
      "position:fixed;top:0;right:0;bottom:0;left:0;z-index:99;margin:0;padding:10vh 10vw;background:#14110f;color:#fff;font:1.5rem/1.4 sans-serif";
    if (document.body) document.body.append(note);
    else addEventListener("DOMContentLoaded", () => document.body.append(note));
  }

  function loadAgain() {
    if (hasFailed || !isModern) return;
    hasFailed = true;
    const tries = Number(sessionStorage.getItem(TRIES));
    sessionStorage.setItem(TRIES, String(tries + 1));
    say("Part of this page did not arrive. Trying again…");
    // The wait grows, and differs between devices, since the line is probably crowded.
    setTimeout(() => location.reload(), Math.min(2 ** tries, 15) * (500 + 500 * Math.random()));
  }

  addEventListener(
    "error",
    (event) =>
      event.target instanceof Element &&
      event.target.matches("script, [rel=stylesheet]") &&
      loadAgain(),
    true,
  );
  addEventListener("load", () => hasFailed || sessionStorage.removeItem(TRIES));
  if (!isModern) {
    say(
      "This browser is too old for Holecard, which needs Chrome 108, Safari 16 or Firefox 121. " +
        "Most TVs from 2023 or before are. For a TV, plug a laptop in or cast from it, and open TV view from the GM's menu.",
    );
  }
})();
