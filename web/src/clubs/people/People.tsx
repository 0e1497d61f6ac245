import { useState } from "preact/hooks";
import type { ListedPlayer } from "../../generated/api";
import { useTranslator } from "../../i18n";
import { Button } from "../../ui/Button";
import { Sheet } from "../../ui/Sheet";
import { TextForm } from "../../ui/TextForm";
import { ClubLink } from "../links";
import { NamePicker } from "../NamePicker";
import { activePlayers, byName, useClub } from "../session";
import { PlayerSheet } from "./PlayerSheet";

export function People() {
  const t = useTranslator();
  const { club, isAdmin, send } = useClub();
  const [isInviting, setInviting] = useState(false);
  const [openedId, setOpenedId] = useState<string | null>(null);
  const open = ({ id }: ListedPlayer) => setOpenedId(id);
  const opened = club.players.find(({ id }) => id === openedId);
  const active = byName(t, activePlayers(club));
  const members = active.filter(({ rank }) => rank);
  const others = active.filter(({ rank }) => !rank);
  const removed = club.players.filter(({ removed, merged_into }) => removed && !merged_into);

  function remarksOn({ id, rank }: ListedPlayer): string {
    const remarks = [
      id === club.you && t("people.you"),
      rank && rank !== "member" && t(`people.${rank}`),
    ];
    return remarks.filter(Boolean).join(" · ");
  }

  return (
    <>
      <Button look="primary" icon="link" onClick={() => setInviting(true)}>
        {t("invite.title")}
      </Button>
      <section class="panel">
        <h2>{t("club.members", { count: members.length })}</h2>
        <div>
          {members.map((member) => (
            <Button key={member.id} look="row" onClick={() => open(member)}>
              <span class="way">
                <bdi>{member.name}</bdi>
                <small>{remarksOn(member)}</small>
              </span>
            </Button>
          ))}
        </div>
      </section>
      <section class="panel">
        <h2>{t("club.others")}</h2>
        <p class="hint">{t("club.others.about")}</p>
        <NamePicker players={others} onPick={open} />
        <TextForm
          kind="name"
          label={t("club.others.add")}
          action={t("club.add")}
          onSubmit={(name) => send({ type: "add_player", name })}
          repeats
        />
      </section>
      {isAdmin && removed.length > 0 && (
        <details>
          <summary>{t("club.removed")}</summary>
          <NamePicker players={byName(t, removed)} onPick={open} />
        </details>
      )}
      {isInviting && (
        <Sheet title={t("invite.title")} onClose={() => setInviting(false)}>
          <ClubLink club={club.id} page="tonight" secret={club.invitation}>
            <p>{t("club.invite.about")}</p>
          </ClubLink>
        </Sheet>
      )}
      {opened && <PlayerSheet player={opened} onClose={() => setOpenedId(null)} />}
    </>
  );
}

/** For admins: those who say, from a new device, that they are someone whom the club knows. */
export function Claims() {
  const t = useTranslator();
  const { club, nameOf, send } = useClub();
  const answer = (claim: number, agree: boolean) => send({ type: "answer_claim", claim, agree });
  return club.claims.map(({ id, player }) => (
    <section key={id} class="panel claim">
      <p>{t("request.place", { name: nameOf(player) })}</p>
      <div class="chips">
        <Button irreversible onClick={() => answer(id, true)}>
          {t("people.confirm", { name: nameOf(player) })}
        </Button>
        <Button irreversible onClick={() => answer(id, false)}>
          {t("club.refuse")}
        </Button>
      </div>
    </section>
  ));
}
