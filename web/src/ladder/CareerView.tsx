import { Emblem } from "../art/Emblem";
import { Icon } from "../art/Icon";
import type { Career } from "../generated/api";
import { ROLES } from "../generated/constants";
import { useTranslator } from "../i18n";
import { Curve } from "./Curve";
import { type NameOf, ScoreLine } from "./scores";

const SIDES = ["good", "evil"] as const;
const PARTNERS_LISTED = 30;

/** One player's rating and its curve, and their wins by side, by role and by partner. */
export function CareerView({ career, nameOf }: { career: Career; nameOf: NameOf }) {
  const t = useTranslator();
  const { rung, standing, curve, partners } = career;
  const { place, rating, uncertainty, games } = rung;
  if (games.of === 0) {
    return <p>{t("ladder.empty")}</p>;
  }
  return (
    <div class="career">
      {rating === null ? (
        <p class="hint">{t("history.rating.about")}</p>
      ) : (
        <p class="career-rating">
          <b>{rating}</b> ±{uncertainty} · {t("ladder.place", { place: place ?? 0 })}
        </p>
      )}
      {rating !== null && curve.length > 1 && <Curve points={curve} />}
      <h3>{t("profile.by_side")}</h3>
      <ul class="scores">
        {SIDES.filter((side) => standing[side].of > 0).map((side) => (
          <ScoreLine key={side} mark={<Icon name={side} />} score={standing[side]}>
            {t(`side.${side}`)}
          </ScoreLine>
        ))}
      </ul>
      {Object.keys(standing.roles).length > 0 && <h3>{t("profile.by_role")}</h3>}
      <ul class="scores">
        {ROLES.map((role) => {
          const score = standing.roles[role];
          return (
            score && (
              <ScoreLine key={role} mark={<Emblem of={role} />} score={score}>
                {t(`role.${role}`)}
              </ScoreLine>
            )
          );
        })}
      </ul>
      {partners.length > 0 && <h3>{t("ladder.partners")}</h3>}
      <ol class="scores">
        {partners.slice(0, PARTNERS_LISTED).map(({ players, score }) => (
          <ScoreLine key={players.join()} score={score}>
            <bdi>{t.list(players.filter((each) => each !== rung.player).map(nameOf))}</bdi>
          </ScoreLine>
        ))}
      </ol>
    </div>
  );
}
