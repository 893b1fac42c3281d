// German or English, whichever the browser names first.

const preferred = navigator.languages.map((tag) => tag.slice(0, 2).toLowerCase());
export const language = preferred.find((code) => code === "de" || code === "en") ?? "en";

export const number = new Intl.NumberFormat(language, { maximumFractionDigits: 2 }).format;
/** A setting's value, which may be a year: neither grouped nor rounded. */
export const exactNumber = new Intl.NumberFormat(language, { useGrouping: false, maximumFractionDigits: 20 }).format;

/** A text that came from Python, as `{en, de}`. */
export const local = (text) => text[language];

/** Turns `{key: [english, german]}` into a function that gives a message with its `{placeholders}` filled. */
export function catalogue(messages) {
  return (key, values = {}) =>
    messages[key][language === "de" ? 1 : 0].replace(/\{(\w+)\}/g, (_, name) => values[name]);
}
