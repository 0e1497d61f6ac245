import type { CurvePoint } from "../generated/api";
import { useTranslator } from "../i18n";
import { dayOf } from "../profile/OwnRooms";

// The drawing is stretched to fit, so these are only its units.
const WIDTH = 100;
const HEIGHT = 100;
const STEP = 50;
const FIRST_RATING = 1000;

/** A rating from game to game, inside a band that is its uncertainty. It takes two points or more. */
export function Curve({ points }: { points: CurvePoint[] }) {
  const t = useTranslator();
  const [first, last] = [points[0], points.at(-1)] as [CurvePoint, CurvePoint];
  const low = (point: CurvePoint) => point.rating - point.uncertainty;
  const high = (point: CurvePoint) => point.rating + point.uncertainty;
  const bottom = STEP * Math.floor(Math.min(FIRST_RATING, ...points.map(low)) / STEP);
  const top = STEP * Math.ceil(Math.max(FIRST_RATING, ...points.map(high)) / STEP);
  const y = (rating: number) => (HEIGHT * (top - rating)) / (top - bottom);
  const x = ({ games }: CurvePoint) => (WIDTH * (games - first.games)) / (last.games - first.games);
  const line = (value: (point: CurvePoint) => number) => {
    return points.map((point) => `${x(point)},${y(value(point))}`);
  };
  const when = ({ at, games }: CurvePoint) => {
    return at === null ? t("ladder.game", { count: games }) : dayOf(t, at);
  };
  const label = t("ladder.curve", { first: first.rating, last: last.rating, count: last.games });

  return (
    <figure class="curve">
      <div class="curve-ratings" aria-hidden="true">
        <span>{top}</span>
        <span>{bottom}</span>
      </div>
      <svg
        viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
        preserveAspectRatio="none"
        role="img"
        aria-label={label}
      >
        <polygon points={[...line(high), ...line(low).reverse()].join(" ")} />
        <line x2={WIDTH} y1={y(FIRST_RATING)} y2={y(FIRST_RATING)} />
        <polyline points={line((point) => point.rating).join(" ")} />
      </svg>
      <div class="curve-days">
        <span>{when(first)}</span>
        <span>{when(last)}</span>
      </div>
      <figcaption>{t("ladder.curve.about")}</figcaption>
    </figure>
  );
}
