import type { OpenQuest } from "../generated/api";
import type { PlotCard } from "../net/types";
import { useGame } from "../room/session";
import { useStateFor } from "../ui/hooks";
import { reportError } from "../ui/Toasts";

/** The seats being picked on the table: a team, or the target of a card, the Lady or the dagger. */
export interface SeatPicker {
  pickable: number[];
  picked: number[];
  quest: OpenQuest | undefined;
  /** How many seats are to be picked. */
  size: number;
  toggle(seat: number): void;
  pickQuest(quest: OpenQuest): void;
  /** For a dagger that may name one player or two. */
  pickSize(size: number): void;
  /** The plot card to be given, where the leader has a choice of them. */
  card?: PlotCard;
  pickCard(card: PlotCard): void;
}

export function useSeatPicker(): SeatPicker | null {
  const { game, match, send, holder } = useGame();
  const prompt = holder?.purpose === "look" ? null : game.prompt;
  // Until this tab picks something it follows the room's draft, which outlives a reload.
  const [own, setOwn] = useStateFor(prompt?.id, null as typeof match.draft);
  const [aim, setAim] = useStateFor(prompt?.id, { size: 1, picked: [] as number[] });
  const [card, pickCard] = useStateFor<PlotCard | undefined>(prompt?.id, undefined);
  const draft = own ?? match.draft ?? { team: [], quest: null };

  if (prompt && "targets" in prompt) {
    return {
      ...aim,
      card: prompt.type === "give_plot" ? (card ?? prompt.cards[0]) : undefined,
      pickCard,
      pickable: prompt.targets,
      quest: undefined,
      toggle: (seat) => setAim({ ...aim, picked: toggled(aim.picked, seat).slice(-aim.size) }),
      pickQuest: () => {},
      pickSize: (size) => setAim({ size, picked: aim.picked.slice(-size) }),
    };
  }
  if (prompt?.type !== "propose") {
    return null;
  }

  const quest = prompt.quests.find((open) => open.quest === draft.quest) ?? prompt.quests[0];
  const update = (seats: number[], chosen: OpenQuest | undefined) => {
    // One too many pushes out the earliest.
    const next = { team: seats.slice(-(chosen?.size ?? 0)), quest: chosen?.quest ?? null };
    setOwn(next);
    send({ type: "pick", prompt: prompt.id, ...next }).catch(reportError);
  };
  return {
    pickable: prompt.seats,
    picked: draft.team,
    quest,
    size: quest?.size ?? 0,
    toggle: (seat) => update(toggled(draft.team, seat), quest),
    pickQuest: (chosen) => update(draft.team, chosen),
    pickSize: () => {},
    pickCard,
  };
}

function toggled(seats: number[], seat: number): number[] {
  return seats.includes(seat) ? seats.filter((other) => other !== seat) : [...seats, seat];
}
