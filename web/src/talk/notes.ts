import { useStored } from "../device/storage";
import { useGame } from "../room/session";

export const MARKS = ["good", "evil", "merlin"] as const;
export type Mark = (typeof MARKS)[number];

export const MARK_ICONS = { good: "good", evil: "evil", merlin: "star" } as const;

export interface Note {
  mark?: Mark;
  text?: string;
}

interface Notebook {
  game: number;
  seats: Record<number, Note>;
}

/** One's private marks and notes on each seat. They never leave the device. */
export function useNotes() {
  const { room, match, isShared, holder } = useGame();
  const blank: Notebook = { game: match.number, seats: {} };
  const [kept, keep] = useStored<Notebook>(`notes.${room.code}.${room.you}`, blank);
  const available = !isShared || holder !== null;
  const { seats } = available && kept.game === match.number ? kept : blank;

  function write(seat: number, note: Note) {
    keep({ game: match.number, seats: { ...seats, [seat]: { ...seats[seat], ...note } } });
  }

  return { available, notes: seats, write };
}
