// Writes each `<time datetime data-show>` in the reader's own time zone and language.
/** @type {Intl.DateTimeFormatOptions} */
const DATE = { weekday: "short", day: "numeric", month: "short" };
/** @type {Record<string, Intl.DateTimeFormatOptions>} */
const FORMATS = {
  date: { ...DATE, year: "numeric" },
  datetime: { ...DATE, hour: "numeric", minute: "2-digit" },
};

/** @param {ParentNode} root */
export function showLocalTimes(root) {
  for (const time of root.querySelectorAll("time")) {
    const { show } = time.dataset;
    if (show) time.textContent = new Date(time.dateTime).toLocaleString(undefined, FORMATS[show]);
  }
}

export const minutesEastOfUtc = () => -new Date().getTimezoneOffset();
