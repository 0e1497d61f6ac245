import { useState } from "preact/hooks";
import { Icon } from "../art/Icon";
import { alertsOn } from "../device/alerts";
import { useObservable } from "../device/observable";
import { go } from "../device/route";
import { THEMES, theme } from "../device/theme";
import { SeatSheet } from "../game/SeatSheet";
import { InHall, useHallIsOn } from "../hall/part";
import { GroupRecord } from "../history/GroupRecord";
import { useTranslator } from "../i18n";
import { TimerSettings } from "../lobby/TimerSettings";
import { deleteRoom, makeLink } from "../net/api";
import { BotTalkSetting } from "../talk/BotTalkSetting";
import { ReadAloudSwitch } from "../talk/ReadAloud";
import { Button } from "../ui/Button";
import { useStateFor } from "../ui/hooks";
import { Select } from "../ui/Select";
import { Sheet } from "../ui/Sheet";
import { Switch } from "../ui/Switch";
import { TextForm } from "../ui/TextForm";
import { PrivateLink } from "./Invite";
import { JoinForm } from "./JoinForm";
import { People } from "./People";
import { useAdmin } from "./permissions";
import { SecondLanguagePicker } from "./SecondLanguage";
import { isRunning, nameOf, useSession } from "./session";
import { WhoOnDevice } from "./WhoOnDevice";

type Part =
  | "title"
  | "history"
  | "people"
  | "timers"
  | "add_player"
  | "move"
  | "rename"
  | "report"
  | "leave"
  | "delete";

export function Menu({ onClose }: { onClose(): void }) {
  const t = useTranslator();
  const { room, active } = useSession();
  const [part, setPart] = useState<Part>("title");
  const [seat, setSeat] = useStateFor<number | null>(room.match?.number, null);
  if (seat !== null && isRunning(room)) {
    return <SeatSheet seat={seat} onClose={onClose} />;
  }
  return (
    <Sheet key={part} title={t(`menu.${part}`)} onClose={onClose}>
      {part === "title" && <Choices open={setPart} onClose={onClose} />}
      {part === "history" && <GroupRecord />}
      {part === "people" && <People onOpenSeat={setSeat} />}
      {part === "report" && (
        <InHall>{({ WhomToReport }) => <WhomToReport onDone={onClose} />}</InHall>
      )}
      {part === "timers" && <TimerSettings />}
      {part === "add_player" && (
        <>
          <p>{t("menu.add_player.about")}</p>
          <JoinForm
            code={room.code}
            label={t("lobby.their_name")}
            action={t("lobby.add")}
            carrier={active.connection.token}
            onJoined={onClose}
          />
        </>
      )}
      {part === "move" && <MoveAway />}
      {part === "rename" && <Rename onDone={onClose} />}
      {part === "leave" && <Leave onDone={onClose} />}
      {part === "delete" && <Delete />}
    </Sheet>
  );
}

function Choices({ open, onClose }: { open(part: Part): void; onClose(): void }) {
  const t = useTranslator();
  const { room, host, screen, players, isShared, holder } = useSession();
  const admin = useAdmin();
  const hasHall = useHallIsOn();
  const asker = isRunning(room) ? (players[0] ?? host ?? admin) : undefined;
  const ask = async (motion: "redeal" | "abandon") => {
    await asker?.connection.send({ type: "ask", motion });
    onClose();
  };

  return (
    <>
      <div class="rows">
        <Button look="row" icon="people" onClick={() => open("people")}>
          {t("menu.people")}
        </Button>
        <Button look="row" icon="crown" onClick={() => open("history")}>
          {t("menu.history")}
        </Button>
        {hasHall && !screen && (
          <Button look="row" icon="shield" onClick={() => open("report")}>
            {t("menu.report")}
          </Button>
        )}
        {asker && (
          <>
            <Button look="row" icon="repeat" irreversible onClick={() => ask("redeal")}>
              {t("menu.redeal")}
            </Button>
            <Button look="row" icon="cross" irreversible onClick={() => ask("abandon")}>
              {t("menu.abandon")}
            </Button>
          </>
        )}
        {host && (
          <Button look="row" icon="clock" onClick={() => open("timers")}>
            {t("menu.timers")}
          </Button>
        )}
        {!screen && (
          <>
            <a class="button row" href={`/tv/${room.code}`} target="_blank" rel="noopener">
              <Icon name="screen" />
              {t("menu.screen")}
            </a>
            <Button look="row" icon="plus" onClick={() => open("add_player")}>
              {t("menu.add_player")}
            </Button>
            <Button look="row" icon="pencil" onClick={() => open("rename")}>
              {t("menu.rename")}
            </Button>
          </>
        )}
        {!screen && (!isShared || holder || !isRunning(room)) && (
          <Button look="row" icon="swap" onClick={() => open("move")}>
            {t("menu.move")}
          </Button>
        )}
      </div>
      <BotTalkSetting />
      <ReadAloudSwitch />
      <DeviceSettings />
      {host && (
        <>
          <Switch
            label={t("menu.lock")}
            hint={t("menu.lock.hint")}
            on={room.locked}
            onChange={(locked) => host.connection.send({ type: "lock", locked })}
          />
          <Switch
            label={t("menu.approve")}
            hint={t("menu.approve.hint")}
            on={room.settings.approve_newcomers}
            onChange={(on) => host.connection.send({ type: "configure", approve_newcomers: on })}
          />
        </>
      )}
      <div class="rows">
        <Button look="row" icon="back" onClick={() => go("/")}>
          {t("app.home")}
        </Button>
        {!screen && (
          <Button look="row" icon="people" onClick={() => go("/me")}>
            {t("profile.title")}
          </Button>
        )}
        <Button look="row" icon="leave" onClick={() => open("leave")}>
          {t("menu.leave")}
        </Button>
        {admin && (
          <Button look="row" icon="warning" onClick={() => open("delete")}>
            {t("menu.delete")}
          </Button>
        )}
      </div>
    </>
  );
}

function DeviceSettings() {
  const t = useTranslator();
  const { screen } = useSession();
  const alerts = useObservable(alertsOn);
  return (
    <>
      <Select
        label={t("menu.theme")}
        value={useObservable(theme)}
        choices={THEMES}
        name={(choice) => t(`menu.theme.${choice}`)}
        onChange={(choice) => theme.set(choice)}
      />
      {screen ? (
        <SecondLanguagePicker />
      ) : (
        <Switch label={t("menu.alerts")} on={alerts} onChange={(on) => alertsOn.set(on)} />
      )}
    </>
  );
}

/** Hand one of this device's players over to a device of their own. */
function MoveAway() {
  const t = useTranslator();
  const { room, localMembers, active } = useSession();
  // In a game, only whoever is holding the device may take their secrets off it.
  const isClear = isRunning(room) || localMembers.length === 1;
  const [chosen, setChosen] = useState(isClear ? active : null);
  if (chosen === null) {
    return <WhoOnDevice question={t("move.who")} among={localMembers} onPick={setChosen} />;
  }
  const { code, token } = chosen.connection;
  return (
    <>
      <p>{t("move.about")}</p>
      <PrivateLink make={async () => `/r/${code}#seat=${await makeLink(code, token)}`} />
    </>
  );
}

function Rename({ onDone }: { onDone(): void }) {
  const t = useTranslator();
  const { localMembers, active } = useSession();
  const [chosen, setChosen] = useState(localMembers.length === 1 ? active : null);
  if (chosen === null) {
    return <WhoOnDevice question={t("rename.who")} among={localMembers} onPick={setChosen} />;
  }
  return (
    <>
      <p class="hint">{t("rename.about")}</p>
      <TextForm
        kind="name"
        label={t("join.name")}
        initial={nameOf(chosen)}
        action={t("rename.save")}
        onSubmit={(name) => chosen.connection.send({ type: "rename", name }).then(onDone)}
        primary
      />
    </>
  );
}

function Leave({ onDone }: { onDone(): void }) {
  const t = useTranslator();
  const { room, localMembers, players } = useSession();
  const alone = localMembers.length === 1;
  return (
    <>
      <p>{t(isRunning(room) && players.length > 0 ? "menu.leave.in_game" : "menu.leave.about")}</p>
      {localMembers.map((local) => (
        <Button
          key={local.room.you}
          icon="leave"
          irreversible
          onClick={async () => {
            await local.connection.send({ type: "leave" });
            alone ? go(room.listing ? "/hall" : "/") : onDone();
          }}
        >
          {alone ? t("menu.leave") : nameOf(local)}
        </Button>
      ))}
    </>
  );
}

function Delete() {
  const t = useTranslator();
  const { room } = useSession();
  const admin = useAdmin();
  return (
    <>
      <p>{t("menu.delete.about")}</p>
      <Button
        icon="warning"
        irreversible
        onClick={() => admin && deleteRoom(room.code, admin.connection.token)}
      >
        {t("menu.delete")}
      </Button>
    </>
  );
}
