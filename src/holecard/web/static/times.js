// Writes each `<time datetime data-show>` in the reader's own time zone and language.
const DATE = { weekday: "short", day: "numeric", month: "short" };
const FORMATS = {
  date: { ...DATE, year: "numeric" },
  datetime: { ...DATE, hour: "numeric", minute: "2-digit" },
};

/** @param {ParentNode} root */
export function showLocalTimes(root) {
  for (const time of root.querySelectorAll("time[data-show]")) {
    time.textContent = new Date(time.dateTime).toLocaleString(undefined, FORMATS[time.dataset.show]);
  }
}

export const minutesEastOfUtc = () => -new Date().getTimezoneOffset();
