import { useId } from "preact/hooks";
import type { Seat } from "../generated/api";
import { useTranslator } from "../i18n";
import type { Command } from "../net/types";
import { isAnonymous } from "../room/aliases";
import { memberOf, nameOf, useGame } from "../room/session";
import type { LocalMember } from "../room/useConnections";
import { MARK_ICONS, MARKS, useNotes } from "../talk/notes";
import { QuickPhrases } from "../talk/QuickPhrases";
import { Button } from "../ui/Button";
import { Sheet } from "../ui/Sheet";
import { PieceNote } from "./PieceNote";
import { plotCardsOf } from "./pieces";

/** What one can do about a seat: speak of it, note it, or find it another player. */
export function SeatSheet({ seat, onClose }: { seat: number; onClose(): void }) {
  const t = useTranslator();
  const { room, game, match, screen, localMembers, players, host } = useGame();
  const { name, member, bot, handed_over } = match.seats[seat] as Seat;
  const isOwn = seat === game.seat;
  // An anonymous game does not show who is away. The server refuses a bot for one who is not.
  const isAway = member === null || room.away.includes(member) || isAnonymous(room);
  const isFree = !isAnonymous(room) && (isAway || Boolean(memberOf(room, member)?.bot));
  const holdsExcalibur = game.badges.some((one) => one.kind === "excalibur" && one.seat === seat);
  // On a phone that is passed round, anyone may speak for a player who has gone home.
  const owner = players.find((player) => player.room.you === member);
  const asker = owner ?? players[0] ?? host;
  const latecomers = screen ? [] : localMembers.filter((local) => !players.includes(local));

  async function act(local: LocalMember, command: Command) {
    await local.connection.send(command);
    onClose();
  }

  return (
    <Sheet title={name} onClose={onClose}>
      {handed_over && <p class="callout">{t("seat.handed_over")}</p>}
      {holdsExcalibur && <PieceNote subject="excalibur" />}
      {plotCardsOf(game, seat).map((card, place) => (
        <PieceNote key={place} subject={card} />
      ))}
      <QuickPhrases about={seat} onSaid={onClose} />
      {!isOwn && !screen && <Notes seat={seat} />}
      <div class="rows">
        {asker && !bot && (owner || isAway) && (
          <Button
            look="row"
            icon="bot"
            onClick={() => act(asker, { type: "ask", motion: "bot", seat })}
          >
            {t(isOwn ? "seat.bot.own" : "seat.bot")}
          </Button>
        )}
        {isFree &&
          latecomers.map((latecomer) => (
            <Button
              key={latecomer.room.you}
              look="row"
              icon="swap"
              onClick={() => act(latecomer, { type: "ask", motion: "seat", seat })}
            >
              {t("seat.take", { name: nameOf(latecomer) })}
            </Button>
          ))}
      </div>
    </Sheet>
  );
}

function Notes({ seat }: { seat: number }) {
  const t = useTranslator();
  const id = useId();
  const { available, notes, write } = useNotes();
  const { mark, text = "" } = notes[seat] ?? {};
  if (!available) {
    return null;
  }
  return (
    <div class="notes">
      <div class="chips">
        {MARKS.map((each) => (
          <Button
            key={each}
            look="chip"
            icon={MARK_ICONS[each]}
            pressed={each === mark}
            onClick={() => write(seat, { mark: each === mark ? undefined : each })}
          >
            {t(`notes.${each}`)}
          </Button>
        ))}
      </div>
      <label for={id}>{t("notes.text")}</label>
      <textarea
        id={id}
        rows={2}
        value={text}
        onInput={(event) => write(seat, { text: event.currentTarget.value })}
      />
    </div>
  );
}
