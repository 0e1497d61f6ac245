import type { Fallback, Review } from "../generated/api";
import { useTranslator } from "../i18n";
import { Button } from "../ui/Button";
import { namesAt } from "./players";

/** Where a bot moved or spoke for a language model. Each row leads to the first such moment. */
export function Fallbacks({ review, onPick }: { review: Review; onPick(moment: number): void }) {
  const t = useTranslator();
  const names = namesAt(t, review, 0);
  const groups = new Map<string, { first: Fallback; count: number }>();
  for (const fallback of review.fallbacks) {
    const key = `${fallback.seat} ${fallback.what} ${fallback.cause}`;
    const { first, count } = groups.get(key) ?? { first: fallback, count: 0 };
    groups.set(key, { first, count: count + 1 });
  }

  return (
    <section class="panel fallbacks">
      <h2>{t("review.fallbacks")}</h2>
      <div class="rows">
        {[...groups].map(([key, { first, count }]) => {
          const instead = first.what === "move" ? first.by : "line";
          const moment = Math.min(first.moment + 1, review.board.history.length);
          return (
            <Button key={key} look="row" icon="bot" onClick={() => onPick(moment)}>
              {t(`review.fallback.${instead}`, { name: names[first.seat] ?? "", count })}{" "}
              {t(`review.fallback.${first.cause}`)}
            </Button>
          );
        })}
      </div>
    </section>
  );
}
