import { useStored } from "../device/storage";
import type { Event, View } from "../generated/api";
import { useGame } from "../room/session";
import { isCheck } from "./pieces";
import { narrationOf } from "./story";

interface Looks {
  game: number;
  /** By member, how many events could have taught them a secret when they last looked. */
  members: Record<number, number>;
}

/** Who on this device has seen all that is on their role card. */
export function useSeenSecrets() {
  const { room, game, match } = useGame();
  const blank: Looks = { game: match.number, members: {} };
  const [kept, keep] = useStored(`looks.${room.code}`, blank);
  const { members } = kept.game === match.number ? kept : blank;

  function occasionsFor(member: number): number {
    const seat = match.seats.findIndex((each) => each.member === member);
    return settledHistory(game).filter((event) => mayTeach(event, seat)).length;
  }

  return {
    hasLooked: (member: number) => member in members,
    isUpToDate: (member: number) => (members[member] ?? -1) >= occasionsFor(member),
    noteLook(member: number) {
      keep({ game: match.number, members: { ...members, [member]: occasionsFor(member) } });
    },
  };
}

/** A check teaches nothing until it has been answered. */
function settledHistory({ history, phase }: View): Event[] {
  if (phase !== "show_side") {
    return history;
  }
  return history.slice(0, history.map(isCheck).lastIndexOf(true));
}

/** Whether this seat may have learned something. If who learned is secret, everyone has to look. */
function mayTeach(event: Event, seat: number): boolean {
  const learner = "seat" in event ? event.seat : null;
  return Boolean(narrationOf(event).teaches) && (learner === seat || learner === null);
}
