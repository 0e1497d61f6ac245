import { useState } from "preact/hooks";
import type { IconName } from "../../art/Icon";
import type { QuestPrompt, VotePrompt } from "../../generated/game";
import { useTranslator } from "../../i18n";
import { useGame } from "../../room/session";
import { Button } from "../../ui/Button";

interface Props<Prompt> {
  prompt: Prompt;
  onSent(): void;
}

export function CastVote({ prompt, onSent }: Props<VotePrompt>) {
  const t = useTranslator();
  const { send } = useGame();
  const options: Option[] = [
    { value: true, icon: "check", label: t("term.approve") },
    { value: false, icon: "cross", label: t("term.reject") },
  ];
  return (
    <ChooseThenConfirm
      options={options}
      confirm={t("action.vote")}
      onConfirm={(approve) => send({ type: "vote", prompt: prompt.id, approve }).then(onSent)}
    />
  );
}

export function PlayCard({ prompt, onSent }: Props<QuestPrompt>) {
  const t = useTranslator();
  const { send } = useGame();
  // Shuffled, so that where a thumb lands says nothing.
  const [swapped] = useState(() => Math.random() < 0.5);
  const options: Option[] = [
    { value: true, icon: "good", label: t("term.success") },
    { value: false, icon: "evil", label: t("term.fail") },
  ];

  // Everyone is offered both cards. One that the rules do not allow goes as the other.
  function play(chosen: boolean) {
    const success = prompt.success.includes(chosen) ? chosen : !chosen;
    return send({ type: "quest", prompt: prompt.id, success }).then(onSent);
  }

  return (
    <ChooseThenConfirm
      options={swapped ? options.reverse() : options}
      confirm={t("action.play")}
      onConfirm={play}
    />
  );
}

interface Option {
  value: boolean;
  icon: IconName;
  label: string;
}

interface ChooseProps {
  options: Option[];
  confirm: string;
  onConfirm(value: boolean): Promise<unknown>;
}

function ChooseThenConfirm({ options, confirm, onConfirm }: ChooseProps) {
  const [chosen, setChosen] = useState<boolean | null>(null);
  return (
    <div class="either">
      {options.map(({ value, icon, label }) => (
        <Button key={label} icon={icon} pressed={chosen === value} onClick={() => setChosen(value)}>
          {label}
        </Button>
      ))}
      <Button
        look="primary"
        disabled={chosen === null}
        onClick={() => chosen !== null && onConfirm(chosen)}
      >
        {confirm}
      </Button>
    </div>
  );
}
