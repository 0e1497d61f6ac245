import type { Translator } from "../i18n";

// In letters.
const SHORT_NAME = 12;
const SHOWN_AT_LEAST = 6;

/** The players' initials, unless two share one: then seats go by number. */
export function initialsOf(names: string[]): string[] | null {
  const initials = names.map((name) => [...name][0]?.toUpperCase() ?? "");
  return new Set(initials).size === names.length ? initials : null;
}

/** Names for tight places. Long ones that begin alike get their seat's number. */
export function shortNames(names: string[]): string[] {
  const start = (name: string) => [...name].slice(0, SHOWN_AT_LEAST).join("");
  return names.map((name, seat) => {
    const alike = names.filter((other) => start(other) === start(name)).length > 1;
    const letters = [...name];
    // The joiner keeps a Korean particle on the same line as the ellipsis.
    const cut = `${letters.slice(0, SHORT_NAME - 1).join("")}…\u2060`;
    const number = alike && letters.length > SHOWN_AT_LEAST + 2 ? `(${seat + 1})\u00a0` : "";
    return number + (letters.length > SHORT_NAME ? cut : name);
  });
}

export function namesOf(t: Translator, names: string[], seats: number[]): string {
  return t.list(seats.map((seat) => names[seat] ?? "")) || t("story.nobody");
}
