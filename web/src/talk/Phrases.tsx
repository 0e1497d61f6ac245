import { useState } from "preact/hooks";
import type { Role } from "../generated/game";
import { useTranslator } from "../i18n";
import { useGame } from "../room/session";
import { Button } from "../ui/Button";
import { phraseWords } from "./lines";

const OPENINGS = ["trust", "suspect", "team", "claim", "merlin"] as const;
type Opening = (typeof OPENINGS)[number];

/** Build a set phrase by tapping. Every role is offered the same ones. */
export function Phrases() {
  const t = useTranslator();
  const { game } = useGame();
  const [opening, setOpening] = useState<Opening | null>(null);
  const offered = OPENINGS.filter((each) => each !== "merlin" || game.deck.includes("merlin"));
  return (
    <div class="phrases">
      <div class="chips">
        {offered.map((each) => (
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

function Finish({ phrase, onSaid }: { phrase: Opening; onSaid(): void }) {
  const t = useTranslator();
  const { game, names, send } = useGame();
  const [seats, setSeats] = useState<number[]>([]);
  const [role, setRole] = useState<Role | null>(null);
  const most = { merlin: 1, team: Math.max(...game.team_sizes) }[phrase as string] ?? names.length;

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
                disabled={seat === game.seat && phrase !== "team"}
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
