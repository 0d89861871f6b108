// In a menu with `data-fills`, picking an option that has `data-values` fills in those fields of its form.
/** What each menu last filled in. @type {WeakMap<HTMLSelectElement, Record<string, unknown>>} */
const filled = new WeakMap();
const menusIn = (root) => root.querySelectorAll("select[data-fills]");
const valuesOf = (option) => JSON.parse(option?.dataset.values ?? "{}");

function fill(menu, before = {}) {
  const values = valuesOf(menu.selectedOptions[0]);
  filled.set(menu, values);
  for (const [name, value] of Object.entries(values)) {
    const field = menu.form.elements[name];
    if (field && value !== before[name]) field[field.type === "checkbox" ? "checked" : "value"] = value;
  }
}

/** After new markup, fills in what the picked options now say differently, and leaves the rest as it was set. */
export function refill() {
  for (const menu of menusIn(document)) if (filled.has(menu)) fill(menu, filled.get(menu));
}

// It listens early, so that whatever else follows the change sees the filled-in form.
document.addEventListener(
  "change",
  ({ target }) => {
    if (target.matches("[data-fills]")) return fill(target);
    // A menu of presets, whose first option fills nothing, stops naming one that has been departed from.
    for (const menu of target.form ? menusIn(target.form) : []) {
      if (!menu.options[0].dataset.values && target.name in (filled.get(menu) ?? {})) menu.selectedIndex = 0;
    }
  },
  true,
);

document.addEventListener("reset", ({ target }) => menusIn(target).forEach((menu) => filled.delete(menu)));
