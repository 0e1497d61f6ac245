import { Icon } from "../art/Icon";
import { MAX_REJECTIONS } from "../generated/constants";
import { useTranslator } from "../i18n";
import { useGame } from "../room/session";
import { Bilingual } from "../ui/Bilingual";

const REJECTIONS = Array.from({ length: MAX_REJECTIONS }, (_, index) => index + 1);

/** The five quests' seals, and the rejections of this round. */
export function Track() {
  const t = useTranslator();
  const { game } = useGame();
  const count = { count: game.rejections, limit: MAX_REJECTIONS };
  return (
    <div class="track">
      <p class="track-title" aria-hidden="true">
        <Bilingual words={(t) => t("term.quest")} />
      </p>
      <Seals />
      <div class="rejections" role="img" aria-label={t("table.rejections.count", count)}>
        {REJECTIONS.map((nth) => (
          <span key={nth} class={nth <= game.rejections ? "spent" : ""}>
            {nth <= game.rejections && <Icon name="cross" />}
            {nth > game.rejections && nth === MAX_REJECTIONS && <Icon name="evil" />}
          </span>
        ))}
      </div>
      <p class="track-title" aria-hidden="true">
        <Bilingual words={(t) => t("table.rejections")} />
      </p>
    </div>
  );
}

export function Seals() {
  const t = useTranslator();
  const { game, match } = useGame();
  const upcoming = game.phase === "propose" ? (match.draft?.quest ?? game.open_quests[0]) : null;
  const current = game.quest ?? upcoming;
  return (
    <ol class="seals">
      {game.quests.map((result, index) => {
        const quest = index + 1;
        const size = game.team_sizes[index] ?? 0;
        const twoFails = game.fails_needed[index] === 2;
        const label = [
          t("table.quest", { quest, size }),
          twoFails && t("table.two_fails"),
          result && t(`term.${result}`),
        ];
        return (
          <li key={quest} aria-current={quest === current ? "step" : undefined}>
            <span
              class={`seal ${result ?? ""}`}
              role="img"
              aria-label={label.filter(Boolean).join(", ")}
            >
              {result ? <Icon name={result === "success" ? "good" : "evil"} /> : size}
            </span>
            {twoFails && (
              <span class="two-fails" title={t("table.two_fails")} aria-hidden="true">
                <Icon name="evil" />
                <Icon name="evil" />
              </span>
            )}
          </li>
        );
      })}
    </ol>
  );
}
