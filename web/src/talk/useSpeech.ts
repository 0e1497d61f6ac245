import { shortNames } from "../game/names";
import type { Heard, TalkReason } from "../generated/api";
import { useTranslator } from "../i18n";
import type { Phrase } from "../net/types";
import { useGame } from "../room/session";
import { plainWords } from "./wording";

export function phraseOf(phrase: Phrase, ...seats: number[]): Heard {
  return { phrase, seats, role: null };
}

/** What the player who is looking at this device may say, and the means to say it. */
export function useSpeech() {
  const t = useTranslator();
  const { room, game, names, send } = useGame();
  const canSpeak = game.seat !== null && !game.winner && !room.muted.includes(room.you);
  // The server lists the legal phrases, each with the seats that it may name.
  const legal: Partial<Record<Phrase, number[]>> = canSpeak ? room.phrases : {};
  return {
    canSpeak,
    legal,
    isLegal: ({ phrase, seats }: Heard) => {
      return phrase in legal && seats.every((seat) => legal[phrase]?.includes(seat));
    },
    words: (said: Heard) => plainWords(said, game.seat ?? -1, shortNames(names))(t),
    say: (said: Heard, reason?: TalkReason | null) => send({ type: "say", ...said, reason }),
  };
}
