// Moves pieces to where a redraw has put them. A new element with `data-from` flies in from the
// element of that id, and one with `data-move` slides from wherever its own id was before.

const still = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {DOMRect} box */
const centre = ({ left, top, width, height }) => [left + width / 2, top + height / 2];

/** @param {Element} root @param {() => void} redraw */
export function withMotion(root, redraw) {
  if (still.matches) return redraw();
  const pieces = () => [...root.querySelectorAll("[data-move], [data-from]")];
  const before = new Map(
    pieces().map((each) => [
      each.id,
      each.hasAttribute("data-move") ? each.getBoundingClientRect() : undefined,
    ]),
  );
  redraw();
  const flights = pieces().flatMap((piece) => {
    const source = before.has(piece.id)
      ? before.get(piece.id)
      : document.getElementById(piece.getAttribute("data-from") ?? "")?.getBoundingClientRect();
    if (!source?.width) return [];
    const [[x, y], [toX, toY]] = [centre(source), centre(piece.getBoundingClientRect())];
    return Math.hypot(x - toX, y - toY) < 4 ? [] : [{ piece, from: `${x - toX}px ${y - toY}px` }];
  });
  const style = getComputedStyle(root);
  const timing = {
    duration: Number.parseFloat(style.getPropertyValue("--flight")),
    easing: style.getPropertyValue("--settle"),
  };
  for (const { piece, from } of flights) piece.animate({ translate: [from, "0 0"] }, timing);
}
