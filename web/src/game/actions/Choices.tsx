import { useState } from "preact/hooks";
import { Emblem } from "../../art/Emblem";
import type { IconName } from "../../art/Icon";
import type {
  KingReturnsPrompt,
  LeadToVictoryPrompt,
  QuestPrompt,
  ShowSidePrompt,
  TakePlotPrompt,
} from "../../generated/api";
import { useTranslator } from "../../i18n";
import type { PlotCard } from "../../net/types";
import { useGame } from "../../room/session";
import { Button } from "../../ui/Button";

interface Props<Prompt> {
  prompt: Prompt;
  onSent(): void;
}

export function PlayCard({ prompt, onSent }: Props<QuestPrompt>) {
  const t = useTranslator();
  const { send } = useGame();
  return (
    <SecretChoice
      options={[
        { value: true, icon: "good", label: t("term.success") },
        { value: false, icon: "evil", label: t("term.fail") },
      ]}
      legal={prompt.success}
      confirm={t("action.play")}
      onConfirm={(success) => {
        onSent();
        return send({ type: "quest", prompt: prompt.id, success });
      }}
    />
  );
}

export function ShowSide({ prompt, onSent }: Props<ShowSidePrompt>) {
  const t = useTranslator();
  const { send } = useGame();
  return (
    <SecretChoice
      options={[
        { value: "good", icon: "good", label: t("side.good") },
        { value: "evil", icon: "evil", label: t("side.evil") },
      ]}
      legal={prompt.choices}
      confirm={t("action.show_side")}
      onConfirm={(choice) => {
        onSent();
        return send({ type: "show_side", prompt: prompt.id, choice });
      }}
    />
  );
}

export function KeepOrPlay({ prompt }: { prompt: LeadToVictoryPrompt | KingReturnsPrompt }) {
  const t = useTranslator();
  const { send } = useGame();
  return (
    <ChooseThenConfirm
      options={[
        { value: "pass", label: t("action.pass") },
        { value: "use", label: t(`action.${prompt.type}`) },
      ]}
      confirm={t("action.vote")}
      onConfirm={(choice) => send({ type: prompt.type, prompt: prompt.id, choice })}
    />
  );
}

export function TakeCard({ prompt }: { prompt: TakePlotPrompt }) {
  const t = useTranslator();
  const { send } = useGame();
  const cards = prompt.choices as PlotCard[];
  return (
    <ChooseThenConfirm
      options={cards.map((card) => ({ value: card, card, label: t(`plot.${card}`) }))}
      confirm={t("action.take_plot")}
      onConfirm={(choice) => send({ type: "take_plot", prompt: prompt.id, choice })}
    />
  );
}

interface Option<Value> {
  value: Value;
  label: string;
  icon?: IconName;
  card?: PlotCard;
}

interface ChooseProps<Value> {
  options: Option<Value>[];
  confirm: string;
  onConfirm(value: Value): Promise<unknown>;
}

/** Every role sees both buttons. If it taps one that it may not play, the legal one is sent. */
function SecretChoice<Value>(props: ChooseProps<Value> & { legal: Value[] }) {
  const { options, legal, confirm, onConfirm } = props;
  // Shuffled, so that where a thumb lands says nothing.
  const [swapped] = useState(() => Math.random() < 0.5);
  return (
    <ChooseThenConfirm
      options={swapped ? [...options].reverse() : options}
      confirm={confirm}
      onConfirm={(chosen) => onConfirm(legal.includes(chosen) ? chosen : (legal[0] as Value))}
    />
  );
}

function ChooseThenConfirm<Value>({ options, confirm, onConfirm }: ChooseProps<Value>) {
  const [chosen, setChosen] = useState<Value | null>(null);
  return (
    <div class="either">
      {options.map(({ value, icon, card, label }) => (
        <Button key={label} icon={icon} pressed={chosen === value} onClick={() => setChosen(value)}>
          {card && <Emblem of={card} />}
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
