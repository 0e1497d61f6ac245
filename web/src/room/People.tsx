import { Icon } from "../art/Icon";
import type { Member } from "../generated/room";
import { useTranslator } from "../i18n";
import { Button } from "../ui/Button";
import { isRunning, useSession } from "./session";

/** Everyone in the room, and what the host can do about each. */
export function People() {
  const { room } = useSession();
  return (
    <>
      <ul class="people">
        {room.members.map((member) => (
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
  return (
    <Button icon="crown" onClick={() => send({ type: "make_host", member: speaker.room.you })}>
      {t("people.take_over")}
    </Button>
  );
}
