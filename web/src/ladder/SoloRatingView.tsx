import type { SoloRating } from "../generated/api";
import { LOBBY_BOTS } from "../generated/constants";
import { useTranslator } from "../i18n";
import { Curve } from "./Curve";

export function SoloRatingView({ solo: { curve, levels } }: { solo: SoloRating }) {
  const t = useTranslator();
  const today = curve.at(-1);
  if (!today) {
    return null;
  }
  return (
    <>
      <p>
        <b>{t("solo.rating", { rating: today.rating, uncertainty: today.uncertainty })}</b>
      </p>
      <p class="hint">{t("solo.about", { count: today.games })}</p>
      {curve.length > 1 && <Curve points={curve} />}
      <h3>{t("solo.levels")}</h3>
      <ul class="scores" aria-label={t("solo.levels")}>
        {LOBBY_BOTS.map((level) => (
          <li key={level}>
            <span>{t(`bot.${level}`)}</span>
            <b>{levels[level]}</b>
          </li>
        ))}
      </ul>
    </>
  );
}
