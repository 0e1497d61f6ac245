import type { AssassinatePrompt, ExaminePrompt, ProposePrompt } from "../../generated/game";
import { useTranslator } from "../../i18n";
import { useGame } from "../../room/session";
import { Button } from "../../ui/Button";
import { shortNames } from "../story";
import type { Choice } from "../useChoice";

export function PickTeam({ prompt, choice }: { prompt: ProposePrompt; choice: Choice }) {
  const t = useTranslator();
  const { send } = useGame();
  const { picked, quest } = choice;
  const missing = (quest?.size ?? 0) - picked.length;
  const propose = () => {
    return send({ type: "propose", prompt: prompt.id, team: picked, quest: quest?.quest });
  };

  return (
    <>
      {prompt.quests.length > 1 && (
        <div class="chips quest-choice">
          {prompt.quests.map((open) => (
            <Button
              key={open.quest}
              look="chip"
              pressed={open === quest}
              onClick={() => choice.pickQuest(open)}
            >
              {t("action.quest", { quest: open.quest })}
            </Button>
          ))}
        </div>
      )}
      <Button look="primary" icon="shield" disabled={missing !== 0} onClick={propose}>
        {missing > 0 ? t("action.pick_more", { count: missing }) : t("action.propose")}
      </Button>
    </>
  );
}

interface PickTargetProps {
  prompt: ExaminePrompt | AssassinatePrompt;
  choice: Choice;
}

export function PickTarget({ prompt, choice }: PickTargetProps) {
  const t = useTranslator();
  const { names, send } = useGame();
  const { type, id } = prompt;
  const [target] = choice.picked;
  const name = shortNames(names)[target ?? -1] ?? "";
  return (
    <>
      {type === "assassinate" && <p class="hint">{t("action.confer")}</p>}
      <Button
        look="primary"
        icon={type === "examine" ? "lady" : "dagger"}
        disabled={target === undefined}
        onClick={() => target !== undefined && send({ type, prompt: id, target })}
      >
        {target === undefined ? t("action.pick_one") : t(`action.${type}`, { name })}
      </Button>
    </>
  );
}
