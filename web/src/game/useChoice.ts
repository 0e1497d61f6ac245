import type { OpenQuest } from "../generated/game";
import { useGame } from "../room/session";
import { useStateFor } from "../ui/hooks";
import { reportError } from "../ui/Toasts";

/** The seats being picked on the table: a team, or one player for the Lady or the dagger. */
export interface Choice {
  pickable: number[];
  picked: number[];
  quest: OpenQuest | undefined;
  toggle(seat: number): void;
  pickQuest(quest: OpenQuest): void;
}

export function useChoice(): Choice | null {
  const { game, match, send, holder } = useGame();
  const prompt = holder?.purpose === "look" ? null : game.prompt;
  // Until this tab picks something it follows the room's draft, which outlives a reload.
  const [own, setOwn] = useStateFor(prompt?.id, null as typeof match.draft);
  const draft = own ?? match.draft ?? { team: [], quest: null };

  if (prompt && "targets" in prompt) {
    return {
      pickable: prompt.targets,
      picked: draft.team,
      quest: undefined,
      toggle: (seat) => setOwn({ team: draft.team.includes(seat) ? [] : [seat], quest: null }),
      pickQuest: () => {},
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
    toggle(seat) {
      const others = draft.team.filter((other) => other !== seat);
      update(draft.team.includes(seat) ? others : [...others, seat], quest);
    },
    pickQuest: (chosen) => update(draft.team, chosen),
  };
}
