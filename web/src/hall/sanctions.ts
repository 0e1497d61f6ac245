import type { Sanction } from "../generated/api";
import type { Translator } from "../i18n";

export function timeWords(t: Translator, moment: number): string {
  return new Date(moment).toLocaleString(t.language, { dateStyle: "medium", timeStyle: "short" });
}

/** How long a mute or ban lasts. */
export function sanctionWords(t: Translator, { until }: Sanction): string {
  return until === null ? t("hall.no_end") : t("hall.until", { time: timeWords(t, until) });
}
