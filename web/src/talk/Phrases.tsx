import { useState } from "preact/hooks";
import type { Role, View } from "../generated/api";
import { useTranslator } from "../i18n";
import type { Phrase } from "../net/types";
import { useGame } from "../room/session";
import { Button } from "../ui/Button";
import { phraseWords } from "./lines";
import { reportable } from "./reports";

type Opening = "trust" | "suspect" | "team" | "claim" | "merlin" | "saw_good" | "saw_evil";

function openingsOf(game: View): Opening[] {
  const openings: Opening[] = ["trust", "suspect", "team", "claim"];
  if (game.deck.includes("merlin")) {
    openings.push("merlin");
  }
  if (reportable(game).length > 0) {
    openings.push("saw_good", "saw_evil");
  }
  return openings;
}

function mayName(game: View, phrase: Phrase, seat: number): boolean {
  if (phrase.startsWith("saw_")) {
    return reportable(game).includes(seat);
  }
  return phrase === "team" || seat !== game.seat;
}

function mostNamed(game: View, phrase: Phrase): number {
  if (phrase === "team") {
    return Math.max(...game.team_sizes);
  }
  return phrase === "trust" || phrase === "suspect" ? game.deck.length : 1;
}

/** Build a set phrase by tapping. Every role is offered the same ones. */
export function Phrases() {
  const t = useTranslator();
  const { game } = useGame();
  const [opening, setOpening] = useState<Phrase | null>(null);
  return (
    <div class="phrases">
      <div class="chips">
        {openingsOf(game).map((each) => (
          <Button
            key={each}
            look="chip"
            pressed={each === opening}
            onClick={() => setOpening(each === opening ? null : each)}
          >
            {t(`chat.opening.${each}`)}
          </Button>
        ))}
      </div>
      {opening && <Finish key={opening} phrase={opening} onSaid={() => setOpening(null)} />}
    </div>
  );
}

function Finish({ phrase, onSaid }: { phrase: Phrase; onSaid(): void }) {
  const t = useTranslator();
  const { game, names, send } = useGame();
  const [seats, setSeats] = useState<number[]>([]);
  const [role, setRole] = useState<Role | null>(null);
  const most = mostNamed(game, phrase);

  function toggle(seat: number) {
    const others = seats.filter((other) => other !== seat);
    setSeats(seats.includes(seat) ? others : [...others, seat].slice(-most));
  }

  async function say() {
    await send({ type: "say", phrase, seats, role });
    onSaid();
  }

  const named = names.filter((_, seat) => seats.includes(seat));
  return (
    <>
      <div class="chips">
        {phrase === "claim"
          ? [...new Set(game.deck)].map((card) => (
              <Button key={card} look="chip" pressed={card === role} onClick={() => setRole(card)}>
                {t(`role.${card}.short`)}
              </Button>
            ))
          : names.map((name, seat) => (
              <Button
                key={name}
                look="chip"
                pressed={seats.includes(seat)}
                disabled={!mayName(game, phrase, seat)}
                onClick={() => toggle(seat)}
              >
                <bdi>{name}</bdi>
              </Button>
            ))}
      </div>
      {(role || named.length > 0) && (
        <Button look="primary" icon="send" onClick={say}>
          {phraseWords(phrase, named, role)(t)}
        </Button>
      )}
    </>
  );
}
