import { useState } from "preact/hooks";
import type { Member, Seat } from "../generated/api";
import { useTranslator } from "../i18n";
import { Refused } from "../net/types";
import { useMutedForMe } from "../talk/muting";
import { Button } from "../ui/Button";
import { isBehindAlias } from "./aliases";
import { MemberSheet } from "./MemberSheet";
import { botKind } from "./models";
import { isKnownOwner, useAdmin, useModerator } from "./permissions";
import { isRunning, memberOf, useSession } from "./session";

/** Everyone in the room, and what can be done about each. A game's seats come first. */
export function People({ onOpenSeat }: { onOpenSeat(seat: number): void }) {
  const t = useTranslator();
  const { room, screen, isShared } = useSession();
  const [opened, setOpened] = useState<number | null>(null);
  const seats = (isRunning(room) && room.match?.seats) || [];
  const takesNotes = seats.length > 0 && !screen && !isShared;
  const unseated = room.members.filter(({ id }) => !seats.some(({ member }) => member === id));
  const openedMember = memberOf(room, opened);
  return (
    <>
      {takesNotes && <p class="hint">{t("people.seats")}</p>}
      <ul class="people">
        {seats.map((seat, place) => (
          <Player
            key={place}
            seat={seat}
            onOpenSeat={() => onOpenSeat(place)}
            onOpenMember={setOpened}
          />
        ))}
        {unseated.map((member) => (
          <li key={member.id}>
            <MemberName member={member} />
            <More member={member} onOpen={setOpened} />
            <Remove member={member} />
          </li>
        ))}
      </ul>
      <TakeOverHosting always />
      <Bans />
      {openedMember && <MemberSheet member={openedMember} onClose={() => setOpened(null)} />}
    </>
  );
}

interface PlayerProps {
  seat: Seat;
  onOpenSeat(): void;
  onOpenMember(member: number): void;
}

/** Opens a seat's sheet, for times when a tap on the table would pick that seat instead. */
function Player({ seat, onOpenSeat, onOpenMember }: PlayerProps) {
  const { room } = useSession();
  const member = memberOf(room, seat.member);
  const leaver = { id: -1, name: seat.name, bot: seat.bot, screen: false, carrier: null };
  return (
    <li>
      <Button look="row" icon="pencil" onClick={onOpenSeat}>
        <MemberName member={{ ...(member ?? leaver), name: seat.name }} />
      </Button>
      {member && <More member={member} onOpen={onOpenMember} />}
    </li>
  );
}

export function MemberName({ member }: { member: Member }) {
  const t = useTranslator();
  const { room, localMembers } = useSession();
  const { isMuted } = useMutedForMe();
  const isHere = localMembers.some(({ room }) => room.you === member.id);
  const remarks = [
    member.id === room.host && t("people.host"),
    member.id === room.owner && member.id !== room.host && t("people.owner"),
    room.admins.includes(member.id) && t("people.admin"),
    isHere && t(localMembers.length > 1 ? "people.this_device" : "people.you"),
    member.bot && botKind(t, member.bot),
    isBehindAlias(room, member) && t("anonymous.playing"),
    room.away.includes(member.id) && t("people.away"),
    room.unconfirmed.includes(member.id) && t("people.unconfirmed"),
    (room.muted.includes(member.id) || isMuted(member.id)) && t("people.muted"),
  ];
  return (
    <span class="member">
      {member.screen ? t("screen.title") : <bdi>{member.name}</bdi>}
      <small>{remarks.filter(Boolean).join(" · ")}</small>
    </span>
  );
}

function More({ member, onOpen }: { member: Member; onOpen(member: number): void }) {
  const t = useTranslator();
  const { localMembers } = useSession();
  const isOnlyOneHere = localMembers.length === 1 && localMembers[0]?.room.you === member.id;
  if (member.bot || member.screen || isOnlyOneHere) {
    return null;
  }
  const label = t("people.more", { name: member.name });
  return <Button look="quiet" icon="menu" label={label} onClick={() => onOpen(member.id)} />;
}

function Remove({ member }: { member: Member }) {
  const t = useTranslator();
  const { room } = useSession();
  const moderator = useModerator();
  if (!moderator || member.id === moderator.room.you || isKnownOwner(room, member.id)) {
    return null;
  }
  if (isBehindAlias(room, member)) {
    return null;
  }
  return (
    <Button
      look="quiet"
      icon="cross"
      irreversible
      label={t("people.remove", { name: member.screen ? t("screen.title") : member.name })}
      onClick={() => moderator.connection.send({ type: "remove", member: member.id })}
    />
  );
}

function Bans() {
  const t = useTranslator();
  const { room } = useSession();
  const admin = useAdmin();
  if (!admin || room.bans.length === 0) {
    return null;
  }
  return (
    <>
      <h3>{t("people.bans")}</h3>
      <ul class="people">
        {room.bans.map(({ member, name }) => (
          <li key={member}>
            <bdi class="member">{name || t("screen.title")}</bdi>
            <Button
              look="chip"
              irreversible
              onClick={() => admin.connection.send({ type: "unban", member })}
            >
              {t("people.unban")}
            </Button>
          </li>
        ))}
      </ul>
    </>
  );
}

/** Offered to anyone while the host is away. With `always`, to an admin at any time. */
export function TakeOverHosting({ always = false }) {
  const t = useTranslator();
  const { room, host, active, screen } = useSession();
  const admin = useAdmin();
  const hostIsAway = room.host === null || room.away.includes(room.host);
  const heir = admin ?? (screen ? undefined : active);
  if (host || !heir || !(hostIsAway || (admin && always))) {
    return null;
  }

  async function takeOver() {
    try {
      await heir?.connection.send({ type: "make_host", member: heir.room.you });
    } catch (error) {
      // A host shows as away at once, but keeps the room for a while.
      const isTooSoon = error instanceof Refused && error.code === "host_only";
      const name = memberOf(room, room.host)?.name || t("screen.title");
      throw isTooSoon ? new Refused("seat_in_use", { name }) : error;
    }
  }

  return (
    <Button icon="crown" onClick={takeOver}>
      {t(hostIsAway ? "people.take_over" : "people.host_again")}
    </Button>
  );
}
