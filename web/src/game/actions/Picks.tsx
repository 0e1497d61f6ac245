import type { IconName } from "../../art/Icon";
import type { Prompt, ProposePrompt } from "../../generated/api";
import { useTranslator } from "../../i18n";
import type { Command } from "../../net/types";
import { useGame } from "../../room/session";
import { otherTargets } from "../../rules/traits";
import { discussionOf } from "../../talk/discussion";
import { phraseOf, useSpeech } from "../../talk/useSpeech";
import { Button } from "../../ui/Button";
import { namesOf, shortNames } from "../names";
import { examinedBy, plotCardsOf } from "../pieces";
import type { SeatPicker } from "../useSeatPicker";

export function PickTeam({ prompt, picker }: { prompt: ProposePrompt; picker: SeatPicker }) {
  const t = useTranslator();
  const { game, match, send } = useGame();
  const { canSpeak, say } = useSpeech();
  const { picked, quest } = picker;
  const missing = picker.size - picked.length;
  // People see the team as it is picked. Bots have to be told.
  const hasBots = match.seats.some(({ bot }) => bot);
  const isSuggested = discussionOf(game).suggested?.join() === [...picked].sort().join();
  const propose = () => {
    return send({ type: "propose", prompt: prompt.id, team: picked, quest: quest?.quest });
  };

  return (
    <>
      {prompt.quests.length > 1 && (
        <div class="chips quest-picker">
          {prompt.quests.map((open) => (
            <Button
              key={open.quest}
              look="chip"
              pressed={open === quest}
              onClick={() => picker.pickQuest(open)}
            >
              {t("action.quest", { quest: open.quest })}
            </Button>
          ))}
        </div>
      )}
      <div class="aim">
        {canSpeak && hasBots && (
          <Button
            disabled={missing !== 0 || isSuggested}
            onClick={() => say(phraseOf("team", ...picked))}
          >
            {t("chat.suggest")}
          </Button>
        )}
        <Button look="primary" icon="shield" disabled={missing !== 0} onClick={propose}>
          {missing > 0 ? t("action.pick_more", { count: missing }) : t("action.propose")}
        </Button>
      </div>
    </>
  );
}

type TargetPrompt = Extract<Prompt, { targets: number[] }>;

const ICONS: Partial<Record<Prompt["type"], IconName>> = { examine: "lady", assassinate: "dagger" };

/** Every prompt that is answered by pointing at a seat, or by passing. */
export function PickTarget({ prompt, picker }: { prompt: TargetPrompt; picker: SeatPicker }) {
  const t = useTranslator();
  const { game, names, send, holder, setHolder } = useGame();
  const { type, id } = prompt;
  const { picked, size } = picker;
  const [target, partner] = picked;
  const name = namesOf(t, shortNames(names), picked);
  const missing = size - picked.length;

  function answer(move: object) {
    // Whoever was handed the phone to use the Lady keeps it, to see what she shows.
    if (holder) {
      setHolder({ member: holder.member, purpose: "look" });
    }
    return send({ type, prompt: id, ...move } as Command);
  }

  function label(): string {
    if (missing > 0) {
      return size === 1 ? t("action.pick_one") : t("action.pick_more", { count: missing });
    }
    const isShowing = examinedBy(game) === "sire_of_the_sea";
    return t(isShowing ? "action.show_your_true_nature" : `action.${type}`, { name });
  }

  return (
    <>
      {type === "assassinate" && !prompt.pairs && <p class="hint">{t("action.confer")}</p>}
      {type === "assassinate" && prompt.pairs && <OneOrTwo picker={picker} />}
      {type === "give_plot" && prompt.cards.length > 1 && (
        <div class="chips quest-picker">
          {prompt.cards.map((card) => (
            <Button
              key={card}
              look="chip"
              pressed={card === picker.card}
              onClick={() => picker.pickCard(card)}
            >
              {t(`plot.${card}`)}
            </Button>
          ))}
        </div>
      )}
      {type === "restore_your_honor" && target !== undefined && (
        <p class="team-line">
          {t.list(plotCardsOf(game, target).map((card) => t(`plot.${card}`)))}
        </p>
      )}
      <div class="aim">
        {"may_pass" in prompt && (
          <Button irreversible onClick={() => answer({ target: null })}>
            {t("action.pass")}
          </Button>
        )}
        <Button
          look="primary"
          icon={examinedBy(game) ? undefined : ICONS[type]}
          disabled={missing > 0}
          onClick={() => answer({ target, partner, card: picker.card })}
        >
          {label()}
        </Button>
      </div>
    </>
  );
}

/** Whether the dagger names one player or a pair. */
function OneOrTwo({ picker }: { picker: SeatPicker }) {
  const t = useTranslator();
  const targets = otherTargets(useGame().game.deck);
  const pairs = targets.filter((target) => target !== "guinevere");
  const singles = [
    t("role.merlin"),
    ...(targets.includes("guinevere") ? [t("term.guinevere")] : []),
  ];
  return (
    <div class="chips quest-picker">
      <Button look="chip" pressed={picker.size === 1} onClick={() => picker.pickSize(1)}>
        {singles.join(" / ")}
      </Button>
      <Button look="chip" pressed={picker.size === 2} onClick={() => picker.pickSize(2)}>
        {pairs.map((pair) => t(`term.${pair}`)).join(" / ")}
      </Button>
    </div>
  );
}
