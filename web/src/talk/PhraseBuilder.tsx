import { useState } from "preact/hooks";
import type { Heard, Role, TalkReason } from "../generated/api";
import { SEATS_NAMED } from "../generated/constants";
import { useTranslator } from "../i18n";
import type { Phrase } from "../net/types";
import { useGame } from "../room/session";
import { Button } from "../ui/Button";
import { useScrollIntoView } from "../ui/hooks";
import { ReasonPicker } from "./ReasonPicker";
import { phraseOf, useSpeech } from "./useSpeech";

interface BuilderProps {
  onBuilt(phrase: Heard, reason: TalkReason | null): Promise<unknown>;
  takesReason?: boolean;
}

/** Puts any legal phrase together by tapping. Every role is offered the same ones. */
export function PhraseBuilder(props: BuilderProps) {
  const t = useTranslator();
  const { legal, words } = useSpeech();
  const [chosen, setChosen] = useState<Phrase | null>(null);
  const label = (phrase: Phrase) => {
    const key = `chat.opening.${phrase}`;
    return t.has(key) ? t(key) : words(phraseOf(phrase));
  };
  return (
    <div class="phrases">
      <div class="chips">
        {(Object.keys(legal) as Phrase[]).map((phrase) => (
          <Button
            key={phrase}
            look="chip"
            pressed={phrase === chosen}
            onClick={() => setChosen(phrase === chosen ? null : phrase)}
          >
            {label(phrase)}
          </Button>
        ))}
      </div>
      {chosen && <Details key={chosen} phrase={chosen} {...props} />}
    </div>
  );
}

function Details({ phrase, onBuilt, takesReason }: BuilderProps & { phrase: Phrase }) {
  const t = useTranslator();
  const { game, names } = useGame();
  const { legal, words } = useSpeech();
  const [seats, setSeats] = useState<number[]>([]);
  const [role, setRole] = useState<Role | null>(null);
  const [reason, setReason] = useState<TalkReason | null>(null);
  const [fewest, most] = SEATS_NAMED[phrase];
  const isComplete = seats.length >= fewest && (phrase !== "claim" || role !== null);
  const inView = useScrollIntoView<HTMLDivElement>(`${phrase} ${isComplete}`);
  // Only in a swap does the order in which seats were tapped mean something.
  const said = { phrase, seats: phrase === "swap" ? seats : [...seats].sort(), role };

  function toggle(seat: number) {
    const others = seats.filter((other) => other !== seat);
    setSeats(seats.includes(seat) ? others : [...others, seat].slice(-most));
    setReason(null);
  }

  return (
    <div ref={inView} class="phrase-details">
      {phrase === "swap" && <p class="hint">{t("chat.swap.hint")}</p>}
      <div class="chips">
        {phrase === "claim" &&
          [...new Set(game.deck)].map((card) => (
            <Button key={card} look="chip" pressed={card === role} onClick={() => setRole(card)}>
              {t(`role.${card}.short`)}
            </Button>
          ))}
        {legal[phrase]?.map((seat) => (
          <Button
            key={seat}
            look="chip"
            pressed={seats.includes(seat)}
            onClick={() => toggle(seat)}
          >
            <bdi>{names[seat]}</bdi>
          </Button>
        ))}
      </div>
      {isComplete && takesReason && (
        <ReasonPicker about={said.seats[0]} chosen={reason} onChoose={setReason} />
      )}
      {isComplete && (
        <Button look="primary" icon="send" onClick={() => onBuilt(said, reason)}>
          {words(said)}
        </Button>
      )}
    </div>
  );
}
