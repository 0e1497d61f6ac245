import { Icon } from "../art/Icon";
import type { Member, Seat } from "../generated/room";
import { useTranslator } from "../i18n";
import { Refused } from "../net/types";
import { Button } from "../ui/Button";
import { isRunning, memberOf, useSession } from "./session";

/** Everyone in the room, and what the host can do about each. A game's seats come first. */
export function People({ onOpenSeat }: { onOpenSeat(seat: number): void }) {
  const t = useTranslator();
  const { room, screen, passedRound } = useSession();
  const seats = (isRunning(room) && room.match?.seats) || [];
  const takesNotes = seats.length > 0 && !screen && !passedRound;
  const unseated = room.members.filter(({ id }) => !seats.some(({ member }) => member === id));
  return (
    <>
      {takesNotes && <p class="hint">{t("people.seats")}</p>}
      <ul class="people">
        {seats.map((seat, place) => (
          <Player key={place} seat={seat} onOpen={() => onOpenSeat(place)} />
        ))}
        {unseated.map((member) => (
          <li key={member.id}>
            <MemberName member={member} />
            <HostsPowers member={member} />
          </li>
        ))}
      </ul>
      <TakeOverHosting />
    </>
  );
}

/** The way to a seat's sheet while a tap on the table would pick that seat instead. */
function Player({ seat, onOpen }: { seat: Seat; onOpen(): void }) {
  const { room } = useSession();
  const member = memberOf(room, seat.member);
  const leaver = { id: -1, name: seat.name, bot: seat.bot, screen: false, carrier: null };
  return (
    <li>
      <Button look="row" icon="pencil" onClick={onOpen}>
        <MemberName member={member ?? leaver} />
      </Button>
      {member && <HostsPowers member={member} />}
    </li>
  );
}

export function MemberName({ member }: { member: Member }) {
  const t = useTranslator();
  const { room, identities } = useSession();
  const bot = `bot.${member.bot}`;
  const isHere = identities.some(({ room }) => room.you === member.id);
  const remarks = [
    member.id === room.host && t("people.host"),
    isHere && t(identities.length > 1 ? "people.this_device" : "people.you"),
    t.has(bot) && t(bot),
    room.away.includes(member.id) && t("people.away"),
  ];
  return (
    <span class="member">
      <span class="member-name">
        {member.bot && <Icon name="bot" />}
        {member.screen ? t("screen.title") : <bdi>{member.name}</bdi>}
      </span>
      <small>{remarks.filter(Boolean).join(" · ")}</small>
    </span>
  );
}

function HostsPowers({ member }: { member: Member }) {
  const t = useTranslator();
  const { room, host } = useSession();
  if (!host || member.id === room.host) {
    return null;
  }
  const playing = isRunning(room) && room.match?.seats.some((seat) => seat.member === member.id);
  const name = member.screen ? t("screen.title") : member.name;
  return (
    <>
      {!member.bot && !member.screen && (
        <Button
          look="chip"
          onClick={() => host.connection.send({ type: "make_host", member: member.id })}
        >
          {t("people.make_host")}
        </Button>
      )}
      {!playing && (
        <Button
          look="quiet"
          icon="cross"
          label={t("people.remove", { name })}
          onClick={() => host.connection.send({ type: "remove", member: member.id })}
        />
      )}
    </>
  );
}

export function TakeOverHosting() {
  const t = useTranslator();
  const { room, send, speaker } = useSession();
  const hostIsAway = room.host === null || room.away.includes(room.host);
  if (!hostIsAway || !room.seating.includes(speaker.room.you)) {
    return null;
  }

  async function takeOver() {
    try {
      await send({ type: "make_host", member: speaker.room.you });
    } catch (error) {
      // A host shows as away at once, but keeps the room for a while.
      const isTooSoon = error instanceof Refused && error.code === "host_only";
      const name = memberOf(room, room.host)?.name || t("screen.title");
      throw isTooSoon ? new Refused("seat_in_use", { name }) : error;
    }
  }

  return (
    <Button icon="crown" onClick={takeOver}>
      {t("people.take_over")}
    </Button>
  );
}
