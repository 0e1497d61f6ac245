import { useState } from "preact/hooks";
import { useObservable } from "../../device/observable";
import type { NamedPlayer, NightTable } from "../../generated/api";
import { MAX_PLAYERS } from "../../generated/constants";
import { useTranslator } from "../../i18n";
import { ConfirmSheet } from "../../room/ConfirmSheet";
import { Button, LinkButton } from "../../ui/Button";
import { Sheet } from "../../ui/Sheet";
import { Switch } from "../../ui/Switch";
import { followsTable, goToTable, ownTable } from "../following";
import { ClubLink } from "../links";
import { NamePicker } from "../NamePicker";
import { activePlayers, byName, useClub } from "../session";
import { Rooms } from "./Rooms";
import { Split } from "./Split";
import { Names, TableCard } from "./TableCard";

type OpenSheet = "code" | "television" | "others" | "end" | null;

export function Tonight() {
  const t = useTranslator();
  const { club, night, isAdmin, send } = useClub();
  const [sheet, setSheet] = useState<OpenSheet>(null);
  const [picked, setPicked] = useState<NamedPlayer | null>(null);
  const follows = useObservable(followsTable);
  const own = ownTable(night);
  const isWaiting = night.waiting.some(({ id }) => id === club.you);
  const onPick = isAdmin ? setPicked : undefined;
  const close = () => setSheet(null);

  return (
    <>
      {!own && !isWaiting && (
        <Button look="primary" icon="check" onClick={() => send({ type: "check_in" })}>
          {t("club.check_in")}
        </Button>
      )}
      {isWaiting && (
        <p class="callout" role="status">
          {t(night.tables.length > 0 ? "club.checked_in.late" : "club.checked_in")}
        </p>
      )}
      {own && (
        <TableCard table={own} isOwn onPick={onPick}>
          <WayToTable table={own} />
        </TableCard>
      )}
      {isAdmin && night.began_at !== null && <Split />}
      {night.tables
        .filter((table) => table !== own)
        .map((table) => (
          <TableCard key={table.number} table={table} onPick={onPick}>
            {isWaiting && table.players.length < MAX_PLAYERS && (
              <Button onClick={() => send({ type: "move", player: club.you, table: table.number })}>
                {t("club.join_table", { number: table.number })}
              </Button>
            )}
          </TableCard>
        ))}
      {night.waiting.length > 0 && (
        <section class="panel night-table">
          <h2>{t("club.waiting", { count: night.waiting.length })}</h2>
          <Names players={night.waiting} onPick={onPick} />
        </section>
      )}
      <div class="panel rows">
        <Button look="row" icon="link" onClick={() => setSheet("code")}>
          {t("club.check_in.code")}
        </Button>
        <Button look="row" icon="screen" onClick={() => setSheet("television")}>
          {t("club.television")}
        </Button>
        <LinkButton look="row" icon="pencil" to={`/c/${club.id}/enter`}>
          {t("club.enter")}
        </LinkButton>
        {isAdmin && (
          <Button look="row" icon="people" onClick={() => setSheet("others")}>
            {t("club.check_in.others")}
          </Button>
        )}
        {(own || isWaiting) && (
          <Button
            look="row"
            icon="leave"
            onClick={() => send({ type: "check_in", present: false })}
          >
            {t("club.check_out")}
          </Button>
        )}
        {isAdmin && night.began_at !== null && (
          <Button look="row" icon="away" onClick={() => setSheet("end")}>
            {t("club.end_night")}
          </Button>
        )}
      </div>
      {(own || isWaiting) && (
        <Switch label={t("club.follow")} on={follows} onChange={(on) => followsTable.set(on)} />
      )}
      <Rooms />

      {sheet === "code" && (
        <Sheet title={t("club.scan")} onClose={close}>
          <ClubLink club={club.id} page="checkin" secret={club.invitation} />
        </Sheet>
      )}
      {sheet === "television" && <TelevisionSheet onClose={close} />}
      {sheet === "others" && <CheckInOthers onClose={close} />}
      {sheet === "end" && (
        <ConfirmSheet
          of={{
            title: t("club.end_night"),
            about: t("club.end_night.about"),
            act: () => send({ type: "end_night" }),
          }}
          onClose={close}
        />
      )}
      {picked && <MoveSheet player={picked} onClose={() => setPicked(null)} />}
    </>
  );
}

function WayToTable({ table: { with_box, room } }: { table: NightTable }) {
  const t = useTranslator();
  const { club } = useClub();
  if (with_box) {
    return (
      <div class="chips">
        <LinkButton icon="voice" to="/narrator">
          {t("narrator.title")}
        </LinkButton>
        <LinkButton icon="pencil" to={`/c/${club.id}/enter`}>
          {t("club.enter")}
        </LinkButton>
      </div>
    );
  }
  return (
    <Button look="primary" disabled={!room} onClick={() => room && goToTable(club.id, room)}>
      {t("club.go_to_table")}
    </Button>
  );
}

function TelevisionSheet({ onClose }: { onClose(): void }) {
  const t = useTranslator();
  const { club } = useClub();
  return (
    <Sheet title={t("club.television")} onClose={onClose}>
      <LinkButton look="primary" icon="screen" to={`/c/${club.id}/tv`}>
        {t("club.television.here")}
      </LinkButton>
      <p>{t("club.television.about")}</p>
      <ClubLink club={club.id} page="tv" secret={club.invitation} />
    </Sheet>
  );
}

function CheckInOthers({ onClose }: { onClose(): void }) {
  const t = useTranslator();
  const { club, night, send } = useClub();
  const here = [...night.waiting, ...night.tables.flatMap(({ players }) => players)];
  const isHere = ({ id }: { id: string }) => here.some((player) => player.id === id);
  return (
    <Sheet title={t("club.check_in.others")} onClose={onClose}>
      <p class="hint">{t("club.check_in.others.about")}</p>
      <NamePicker
        players={byName(t, activePlayers(club))}
        isPicked={isHere}
        onPick={(player) => send({ type: "check_in", player: player.id, present: !isHere(player) })}
        onAdd={(name) => send({ type: "add_player", name, check_in: true })}
      />
    </Sheet>
  );
}

function MoveSheet({ player, onClose }: { player: NamedPlayer; onClose(): void }) {
  const t = useTranslator();
  const { night, send } = useClub();
  const others = night.tables.filter(({ players }) => players.every(({ id }) => id !== player.id));
  const move = (table: number) => send({ type: "move", player: player.id, table }).then(onClose);
  const checkOut = () =>
    send({ type: "check_in", player: player.id, present: false }).then(onClose);
  return (
    <Sheet title={player.name} onClose={onClose}>
      {others.map(({ number }) => (
        <Button key={number} icon="swap" onClick={() => move(number)}>
          {t("club.move_to", { number })}
        </Button>
      ))}
      <Button icon="leave" onClick={checkOut}>
        {t("club.check_out")}
      </Button>
    </Sheet>
  );
}
