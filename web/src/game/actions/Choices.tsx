import { useState } from "preact/hooks";
import { Emblem } from "../../art/Emblem";
import type { IconName } from "../../art/Icon";
import type {
  HideResultPrompt,
  KingReturnsPrompt,
  LeadToVictoryPrompt,
  QuestPrompt,
  Role,
  ShowSidePrompt,
  TakePlotPrompt,
  View,
} from "../../generated/api";
import { CARDS } from "../../generated/constants";
import { useTranslator } from "../../i18n";
import type { PlotCard } from "../../net/types";
import { useGame } from "../../room/session";
import { traitsOf } from "../../rules/traits";
import { Button } from "../../ui/Button";
import { type CardKind, kindsOf } from "../cards";

interface Props<Prompt> {
  prompt: Prompt;
  onSent(): void;
}

/** Every seat is offered every kind of card in the deck, whoever holds it. */
export function PlayCard({ prompt, onSent }: Props<QuestPrompt>) {
  const t = useTranslator();
  const { game, send } = useGame();
  const options: Option<Tapped>[] = [
    { value: "success", icon: "good", label: t("term.success") },
    { value: "fail", icon: "evil", label: t("term.fail") },
    ...kindsOf(game.deck).map((kind) => ({ value: kind, icon: kind, label: t(`term.${kind}`) })),
  ];
  return (
    <SecretChoice
      options={options}
      confirm={t("action.play")}
      onConfirm={(tapped) => {
        onSent();
        return send({ type: "quest", prompt: prompt.id, ...cardMove(game, prompt, tapped) });
      }}
    />
  );
}

type Tapped = "success" | "fail" | CardKind;

/** A card that the seat may not play goes as the plain card that is most like it. */
function cardMove(game: View, prompt: QuestPrompt, tapped: Tapped) {
  const own = traitsOf(game.role as Role).cards.find((card) => CARDS[card].kind === tapped);
  const success = own ? CARDS[own].success : tapped !== "fail";
  if (own && prompt.cards?.includes(own)) {
    return { success, card: tapped as CardKind };
  }
  return { success: prompt.success.includes(success) ? success : !success };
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
      confirm={t("action.show_side")}
      onConfirm={(tapped) => {
        onSent();
        // Everyone is offered both. One that this role may not show goes as the other.
        const choice = prompt.choices.includes(tapped) ? tapped : (prompt.choices[0] as string);
        return send({ type: "show_side", prompt: prompt.id, choice });
      }}
    />
  );
}

export function HideResult({ prompt, onSent }: Props<HideResultPrompt>) {
  const t = useTranslator();
  const { send } = useGame();
  return (
    <SecretChoice
      options={[
        { value: "show", icon: "eye", label: t("action.show_result") },
        { value: "hide", icon: "hidden", label: t("action.hide_result") },
      ]}
      confirm={t("action.vote")}
      onConfirm={(tapped) => {
        onSent();
        // Everyone is offered both, but only the Witch's tap can hide anything.
        const choice = prompt.choices.includes(tapped) ? tapped : "show";
        return send({ type: "hide_result", prompt: prompt.id, choice });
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

/** The options are shuffled, so that where a thumb lands says nothing. */
function SecretChoice<Value>({ options, confirm, onConfirm }: ChooseProps<Value>) {
  const [places] = useState(() => options.map(() => Math.random()));
  const placeOf = (option: Option<Value>) => places[options.indexOf(option)] ?? 0;
  const shuffled = [...options].sort((one, other) => placeOf(one) - placeOf(other));
  return <ChooseThenConfirm options={shuffled} confirm={confirm} onConfirm={onConfirm} />;
}

function ChooseThenConfirm<Value>({ options, confirm, onConfirm }: ChooseProps<Value>) {
  const [chosen, setChosen] = useState<Value | null>(null);
  return (
    <div class={options.length > 2 ? "either many" : "either"}>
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
