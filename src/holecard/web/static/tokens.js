// The tokens that this browser holds. Without storage, as in some private windows, they last for the tab.
function store() {
  try {
    localStorage.setItem("holecard", "1");
    return localStorage;
  } catch {
    return sessionStorage;
  }
}

const name = (role, table) => `holecard:${role}:${table ?? ""}`;

export const keys = {
  get: (role, table) => store().getItem(name(role, table)),
  set: (role, table, token) => store().setItem(name(role, table), token),
  tables: (role) =>
    Object.keys(store()).flatMap((key) => (key.startsWith(name(role)) ? [key.slice(name(role).length)] : [])),
  forget: (role, table) => store().removeItem(name(role, table)),
};

export const pageOf = (role, table) => `/t/${table}${role === "seat" ? "" : `/${role}`}`;
