// In a menu with `data-fills`, picking an option that has `data-values` fills in those fields of its form.
/** What each menu last filled in. @type {WeakMap<HTMLSelectElement, Record<string, unknown>>} */
const filled = new WeakMap();
/** @param {ParentNode} root */
const menusIn = (root) =>
  [...root.querySelectorAll("select")].filter((menu) => "fills" in menu.dataset);
/** @param {HTMLOptionElement} [option] */
const valuesOf = (option) => JSON.parse(option?.dataset.values ?? "{}");

/** @param {HTMLSelectElement} menu @param {Record<string, unknown>} before */
function fill(menu, before = {}) {
  const values = valuesOf(menu.selectedOptions[0]);
  filled.set(menu, values);
  for (const [name, value] of Object.entries(values)) {
    const field = menu.form?.elements.namedItem(name);
    const isTick = field instanceof HTMLInputElement && field.type === "checkbox";
    if (field && value !== before[name])
      Object.assign(field, isTick ? { checked: value } : { value });
  }
}

/** After new markup, fills in what the picked options now say differently, and leaves the rest as it was set. */
export function refill() {
  for (const menu of menusIn(document)) if (filled.has(menu)) fill(menu, filled.get(menu));
}

// It listens early, so that whatever else follows the change sees the filled-in form.
document.addEventListener(
  "change",
  (event) => {
    const target = /** @type {Field} */ (event.target);
    if (target instanceof HTMLSelectElement && "fills" in target.dataset) return fill(target);
    // A menu of presets, whose first option fills nothing, stops naming one that has been departed from.
    for (const menu of target.form ? menusIn(target.form) : []) {
      if (!menu.options[0].dataset.values && target.name in (filled.get(menu) ?? {}))
        menu.selectedIndex = 0;
    }
  },
  true,
);

document.addEventListener("reset", ({ target }) => {
  for (const menu of menusIn(/** @type {HTMLFormElement} */ (target))) filled.delete(menu);
});
