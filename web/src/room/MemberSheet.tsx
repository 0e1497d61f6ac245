import { useState } from "preact/hooks";
import type { Member } from "../generated/api";
import { InHall } from "../hall/part";
import { useTranslator } from "../i18n";
import { useMutedForMe } from "../talk/muting";
import { Button } from "../ui/Button";
import { Sheet } from "../ui/Sheet";
import { Switch } from "../ui/Switch";
import { isAlias, isBehindAlias } from "./aliases";
import { type Confirmation, ConfirmSheet } from "./ConfirmSheet";
import { isKnownOwner, useAdmin, useModerator } from "./permissions";
import { isRunning, useSession } from "./session";

interface PartProps {
  member: Member;
  onConfirm(confirmation: Confirmation): void;
}

/** What this device may do about another person: from not hearing them to giving them the room. */
export function MemberSheet({ member, onClose }: { member: Member; onClose(): void }) {
  const t = useTranslator();
  const { room } = useSession();
  const { isMuted, setMuted } = useMutedForMe();
  const [asking, setAsking] = useState<Confirmation | null>(null);
  if (asking) {
    return <ConfirmSheet of={asking} onClose={onClose} />;
  }
  return (
    <Sheet title={member.name} onClose={onClose}>
      <Switch
        label={t("people.mute_for_me")}
        hint={t("people.mute_for_me.hint")}
        on={isMuted(member.id)}
        onChange={(on) => setMuted(member.id, on)}
      />
      <InHall>{({ ReportOrBlock }) => <ReportOrBlock person={member} onDone={onClose} />}</InHall>
      {!isBehindAlias(room, member) && <Moderation member={member} onConfirm={setAsking} />}
      {!isAlias(room, member.id) && <Ranks member={member} onConfirm={setAsking} />}
    </Sheet>
  );
}

function Moderation({ member: { id, name }, onConfirm }: PartProps) {
  const t = useTranslator();
  const { room } = useSession();
  const moderator = useModerator();
  if (!moderator || id === moderator.room.you || isKnownOwner(room, id)) {
    return null;
  }
  const { connection } = moderator;
  const seats = (isRunning(room) && room.match?.seats) || [];
  const seat = seats.findIndex(({ member }) => member === id);
  const replace = {
    title: t("people.replace"),
    about: t("people.replace.about", { name }),
    act: () => connection.send({ type: "ask", motion: "replace", seat }),
  };
  const ban = {
    title: t("people.ban", { name }),
    about: t(seat < 0 ? "people.ban.about" : "people.ban.in_game"),
    act: () => connection.send({ type: "ban", member: id }),
  };
  return (
    <>
      <Switch
        label={t("people.mute")}
        hint={t("people.mute.hint")}
        on={room.muted.includes(id)}
        onChange={(muted) => connection.send({ type: "mute", member: id, muted })}
      />
      <div class="rows">
        {seat >= 0 && !isAlias(room, id) && (
          <Button look="row" icon="bot" onClick={() => onConfirm(replace)}>
            {replace.title}
          </Button>
        )}
        {id !== room.owner && !isAlias(room, id) && (
          <Button look="row" icon="warning" onClick={() => onConfirm(ban)}>
            {ban.title}
          </Button>
        )}
      </div>
    </>
  );
}

function Ranks({ member: { id, name }, onConfirm }: PartProps) {
  const t = useTranslator();
  const { room, host } = useSession();
  const admin = useAdmin();
  const owner = admin?.room.rank === "owner" && id !== room.owner ? admin : undefined;
  const giveRoom = {
    title: t("people.make_owner"),
    about: t("people.make_owner.about", { name }),
    act: async () => owner?.connection.send({ type: "make_owner", member: id }),
  };
  return (
    <>
      {owner && (
        <Switch
          label={t("people.admin")}
          hint={t("people.admin.hint")}
          on={room.admins.includes(id)}
          onChange={(on) => owner.connection.send({ type: "make_admin", member: id, admin: on })}
        />
      )}
      <div class="rows">
        {admin && room.unconfirmed.includes(id) && (
          <Button
            look="row"
            icon="check"
            irreversible
            onClick={() => admin.connection.send({ type: "confirm", member: id })}
          >
            {t("people.confirm", { name })}
          </Button>
        )}
        {host && id !== room.host && (
          <Button
            look="row"
            icon="crown"
            irreversible
            onClick={() => host.connection.send({ type: "make_host", member: id })}
          >
            {t("people.make_host")}
          </Button>
        )}
        {owner && (
          <Button look="row" icon="star" onClick={() => onConfirm(giveRoom)}>
            {giveRoom.title}
          </Button>
        )}
      </div>
    </>
  );
}
