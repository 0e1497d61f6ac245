import { useState } from "preact/hooks";
import type { ListedPlayer } from "../../generated/api";
import { useTranslator } from "../../i18n";
import { type Confirmation, ConfirmSheet } from "../../room/ConfirmSheet";
import { Button } from "../../ui/Button";
import { Sheet } from "../../ui/Sheet";
import { Switch } from "../../ui/Switch";
import { TextForm } from "../../ui/TextForm";
import type { ClubCommand } from "../api";
import { NamePicker } from "../NamePicker";
import { PlayerCareer } from "../Standings";
import { activePlayers, byName, useClub } from "../session";

/** What the viewer may do about one player, above that player's record. */
export function PlayerSheet({ player, onClose }: { player: ListedPlayer; onClose(): void }) {
  const t = useTranslator();
  const { api, club, isAdmin, nameOf, send } = useClub();
  const [confirmation, setConfirmation] = useState<Confirmation | null>(null);
  const { id, name, rank } = player;
  const isSelf = id === club.you;
  const isOwner = club.rank === "owner";
  const outranks = !isSelf && (isOwner || (isAdmin && rank !== "admin" && rank !== "owner"));
  const merged = club.players.filter(({ merged_into }) => merged_into === id);

  function ask(title: string, about: string, command: ClubCommand) {
    setConfirmation({ title, about, act: () => send(command).then(onClose) });
  }

  function askToMerge(into: string) {
    const title = t("record.merge", { name, other: nameOf(into) });
    ask(title, t("club.merge.about"), { type: "merge", player: id, into });
  }

  const giveClub = () => {
    const about = t("people.make_owner.about", { name });
    ask(t("club.make_owner"), about, { type: "make_owner", player: id });
  };
  const unclaim = () => {
    ask(t("club.unclaim", { name }), t("club.unclaim.about"), { type: "unclaim", player: id });
  };
  const remove = () => {
    ask(t("club.remove", { name }), t("club.remove.about"), { type: "remove", player: id });
  };

  return (
    <Sheet title={name} onClose={onClose}>
      {player.is_unclaimed && (
        <Button onClick={() => askToMerge(club.you)}>{t("club.this_is_me")}</Button>
      )}
      {player.removed && (
        <Button onClick={() => send({ type: "remove", player: id, removed: false })}>
          {t("club.readmit")}
        </Button>
      )}
      {merged.map((alias) => (
        <div key={alias.id} class="merged">
          <small>{t("record.merged", { name: alias.name, other: name })}</small>
          {isAdmin && (
            <Button look="chip" onClick={() => send({ type: "merge", player: alias.id })}>
              {t("record.undo")}
            </Button>
          )}
        </div>
      ))}
      {(isSelf || outranks) && (
        <details class="manage">
          <summary>{t("club.manage")}</summary>
          <TextForm
            kind="name"
            label={t("club.name_here")}
            initial={name}
            action={t("club.save")}
            onSubmit={(name) => send({ type: "rename", player: id, name })}
          />
          {isOwner && rank && !isSelf && (
            <>
              <Switch
                label={t("people.admin")}
                hint={t("club.admin.hint")}
                on={rank === "admin"}
                onChange={(admin) => send({ type: "make_admin", player: id, admin })}
              />
              <Button onClick={giveClub}>{t("club.make_owner")}</Button>
            </>
          )}
          {outranks && !player.removed && (
            <>
              {!player.is_unclaimed && (
                <Button onClick={unclaim}>{t("club.unclaim", { name })}</Button>
              )}
              <Button onClick={remove}>{t("club.remove", { name })}</Button>
            </>
          )}
          {outranks && !rank && (
            <>
              <h3>{t("record.same_as")}</h3>
              <NamePicker
                players={byName(t, activePlayers(club)).filter((other) => other.id !== id)}
                onPick={(other) => askToMerge(other.id)}
              />
            </>
          )}
        </details>
      )}
      <PlayerCareer key={merged.length} api={api} player={id} season="all" />
      {confirmation && <ConfirmSheet of={confirmation} onClose={() => setConfirmation(null)} />}
    </Sheet>
  );
}
