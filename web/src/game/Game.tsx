import { useState } from "preact/hooks";
import { useTranslator } from "../i18n";
import { useGame } from "../room/session";
import { Chat } from "../talk/Chat";
import { currentLines } from "../talk/lines";
import { ReadAloudSwitch } from "../talk/ReadAloud";
import { Button } from "../ui/Button";
import { useWideScreen } from "../ui/hooks";
import { Sheet } from "../ui/Sheet";
import { Actions } from "./actions/Actions";
import { CoachButton } from "./Coach";
import { EventLog } from "./EventLog";
import { PassDevice, usePassing } from "./PassDevice";
import { PieceNote, subjectOf } from "./PieceNote";
import { RoleButton } from "./RoleButton";
import { SeatSheet } from "./SeatSheet";
import { LatestEvent, Status } from "./Status";
import { Table } from "./Table";
import { useSeatPicker } from "./useSeatPicker";
import { VoteGrid } from "./VoteGrid";

// In pixels. A screen of this height has room for the field to type in from the start.
const TALL_PHONE = 720;

export function Game() {
  const t = useTranslator();
  const { room, game, match, screen, isShared, holder } = useGame();
  const picker = useSeatPicker();
  const passing = usePassing();
  const wide = useWideScreen();
  const [openSeat, setOpenSeat] = useState<number | null>(null);
  const subject = subjectOf(game);
  const botsTalk = room.settings.bot_talk !== "off" && match.seats.some(({ bot }) => bot);
  const [composing, setComposing] = useState(botsTalk && !isShared && innerHeight >= TALL_PHONE);
  // People who only talk aloud keep the whole screen for the table.
  const hasLines = [...currentLines(room), ...room.gallery].some((line) => !line.notice);
  const showsTalk = !wide && (botsTalk || hasLines || composing);

  return (
    <main class="game" data-phase={game.phase}>
      <div class="board">
        <Status picker={picker} />
        {screen && subject && <PieceNote subject={subject} />}
        <Table picker={picker} onOpenSeat={setOpenSeat} />
        {!screen && <LatestEvent />}
        {showsTalk && <Chat composing={composing} />}
        {!screen && (
          <div class="controls">
            <Actions picker={picker} passing={passing} />
            <div class="tools">
              {!wide && <GridButton />}
              {game.role && <RoleButton />}
              {isShared && !holder && (
                <Button icon="eye" onClick={passing.askWho}>
                  {t("pass.look")}
                </Button>
              )}
              {room.settings.coach && game.role && <CoachButton />}
              {!wide && (
                <Button
                  look="quiet"
                  icon="chat"
                  pressed={composing}
                  onClick={() => setComposing(!composing)}
                >
                  {t("chat.title")}
                </Button>
              )}
            </div>
          </div>
        )}
      </div>
      {wide && (
        <div class="side">
          <section class="panel">
            <h2>{t("grid.title")}</h2>
            <VoteGrid />
            <EventLog />
          </section>
          <section class="panel side-chat">
            <header>
              <h2>{t("chat.title")}</h2>
              {screen && <ReadAloudSwitch />}
            </header>
            <Chat />
          </section>
        </div>
      )}
      {openSeat !== null && <SeatSheet seat={openSeat} onClose={() => setOpenSeat(null)} />}
      <PassDevice passing={passing} />
    </main>
  );
}

function GridButton() {
  const t = useTranslator();
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button look="quiet" icon="grid" onClick={() => setOpen(true)}>
        {t("grid.title")}
      </Button>
      {open && (
        <Sheet title={t("grid.title")} size="wide" onClose={() => setOpen(false)}>
          <VoteGrid />
          <EventLog />
        </Sheet>
      )}
    </>
  );
}
