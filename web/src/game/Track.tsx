import { Emblem } from "../art/Emblem";
import { Icon } from "../art/Icon";
import { FIRST_LOYALTY_ROUND, MAX_REJECTIONS } from "../generated/constants";
import { useTranslator } from "../i18n";
import { useGame } from "../room/session";
import { Bilingual } from "../ui/Bilingual";
import { roundAt } from "./proposals";

const REJECTIONS = Array.from({ length: MAX_REJECTIONS }, (_, index) => index + 1);
const RESULT_ICONS = { success: "good", fail: "evil", hidden: "hidden" } as const;

/** The five quests' seals, and the rejections of this round. */
export function Track() {
  const t = useTranslator();
  const { game } = useGame();
  const { rejections } = game;
  const count = { count: rejections, limit: MAX_REJECTIONS };
  return (
    <div class="track">
      <Heading />
      <Seals />
      <div class="vote-track">
        <div class="rejections" role="img" aria-label={t("table.rejections.count", count)}>
          {REJECTIONS.map((nth) => (
            <span key={nth} class={nth <= rejections ? "spent" : ""}>
              {nth <= rejections && <Icon name="cross" />}
              {nth > rejections && nth === MAX_REJECTIONS && <Icon name="evil" />}
            </span>
          ))}
        </div>
        <p class="track-title" aria-hidden="true">
          <Bilingual words={(t) => t("table.rejections")} />
        </p>
      </div>
    </div>
  );
}

/** There is room for only one of these above the quests: plot cards, loyalty cards or a title. */
function Heading() {
  const { game } = useGame();
  if (game.drawn.length > 0) {
    return <Drawn />;
  }
  if (game.loyalty.length > 0) {
    return <Loyalty />;
  }
  return (
    <p class="track-title quest-title" aria-hidden="true">
      <Bilingual words={(t) => t("term.quest")} />
    </p>
  );
}

/** The plot cards that the leader has yet to give, the next one first. */
function Drawn() {
  const t = useTranslator();
  const { game } = useGame();
  const cards = t.list(game.drawn.map((card) => t(`plot.${card}`)));
  const label = t("table.drawn", { cards });
  return (
    <div class="drawn" role="img" aria-label={label} title={label}>
      {game.drawn.map((card, place) => (
        <Emblem key={place} of={card} />
      ))}
    </div>
  );
}

/** The Lancelots' loyalty cards, each with the number of its round. */
function Loyalty() {
  const t = useTranslator();
  const { game } = useGame();
  const now = roundAt(game.history, game.history.length);
  const first = FIRST_LOYALTY_ROUND[game.options.lancelot] ?? 1;
  const cards = game.loyalty.map((card, index) => ({ card, round: index + 1 })).slice(first - 1);
  return (
    <ol class="loyalty" aria-label={t("term.loyalty")}>
      {cards.map(({ card, round }) => {
        const rule = t(`loyalty.${card ?? "face_down"}`);
        const label = t("hint.named", { name: t("term.round", { round }), rule });
        return (
          <li key={round} aria-current={round === now ? "step" : undefined}>
            <span role="img" aria-label={label} title={label}>
              {round}
              {card ? <Emblem of={card} /> : <span class="face-down" />}
            </span>
          </li>
        );
      })}
    </ol>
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
              {result ? <Icon name={RESULT_ICONS[result]} /> : size}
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
