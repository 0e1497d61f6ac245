import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { announceTurn, useWakeLock } from "../device/alerts";
import { Ending } from "../game/Ending";
import { Game } from "../game/Game";
import { Reveals } from "../game/Reveals";
import { useBlocksInRoom } from "../hall/part";
import { useTranslator, type Words } from "../i18n";
import { Lobby } from "../lobby/Lobby";
import { RecoveryOffer } from "../profile/Recovery";
import { WithAddOns } from "../rules/addOns";
import { ChatButton } from "../talk/ChatButton";
import { lineText } from "../talk/lines";
import { useReadAloud } from "../talk/ReadAloud";
import { useNewLines } from "../talk/useNewLines";
import { Button } from "../ui/Button";
import { useChange, useStateFor, useTitle } from "../ui/hooks";
import { Sheet } from "../ui/Sheet";
import { toast } from "../ui/Toasts";
import { TopBar } from "../ui/TopBar";
import { Banners } from "./Banners";
import { spacedCode } from "./codes";
import { Invite } from "./Invite";
import { Menu } from "./Menu";
import { useSecondLanguage } from "./SecondLanguage";
import { isRunning, useSession } from "./session";

export function RoomShell() {
  const t = useTranslator();
  const { room, screen, players } = useSession();
  const { game, match } = room;
  const [sheet, setSheet] = useState<"menu" | "invite" | null>(null);
  const running = isRunning(room);

  // An ending is for those who saw the game, until they move on. Newcomers go to the lobby.
  const [arrivedAfter] = useState(running ? null : match?.number);
  const missedIt = arrivedAfter === match?.number && players.length === 0;
  const [movedOn, setMovedOn] = useStateFor(match?.number, missedIt);
  const stage = running ? "game" : game && !movedOn ? "ending" : "lobby";
  useChange(stage, () => scrollTo(0, 0));

  useTurnAlerts();
  useChatToasts();
  useAliasToast();
  useBlocksInRoom();
  useReadAloud();
  useWakeLock(running || screen);
  useSecondLanguage(screen);
  useLayoutEffect(() => {
    document.documentElement.classList.toggle("shared-screen", screen);
    return () => document.documentElement.classList.remove("shared-screen");
  }, [screen]);

  const table = running && game ? game : { deck: room.deck.cards, options: room.settings.options };
  return (
    <div class={`page room in-${stage}`}>
      <TopBar
        table={table.deck.length > 0 ? table : undefined}
        start={
          <Button look="quiet" icon="link" onClick={() => setSheet("invite")}>
            <span class="visually-hidden">{t("invite.title")}</span>
            <span class="code">{spacedCode(room.code)}</span>
          </Button>
        }
        end={
          <>
            {stage !== "game" && !screen && <ChatButton />}
            <Button
              look="quiet"
              icon="menu"
              label={t("menu.title")}
              onClick={() => setSheet("menu")}
            />
          </>
        }
      />
      <Banners />
      {stage !== "game" && !screen && game?.winner && players.length > 0 && <RecoveryOffer />}
      {stage === "lobby" && <Lobby onLastGame={game ? () => setMovedOn(false) : undefined} />}
      {game && (
        <WithAddOns of={game}>
          {stage === "game" && <Game key={match?.number} />}
          {stage === "ending" && <Ending onMoveOn={() => setMovedOn(true)} />}
          <Reveals key={`reveals ${match?.number}`} />
        </WithAddOns>
      )}
      {sheet === "menu" && <Menu onClose={() => setSheet(null)} />}
      {sheet === "invite" && (
        <Sheet title={t("invite.title")} onClose={() => setSheet(null)}>
          <Invite />
        </Sheet>
      )}
    </div>
  );
}

function useTurnAlerts(): void {
  const t = useTranslator();
  const { room, players } = useSession();
  const awaited = players.map(({ room }) => room.game?.prompt?.id).find(Boolean);
  useTitle(awaited ? `● ${t("room.your_turn")}` : `${spacedCode(room.code)} · ${t("app.name")}`);
  useChange(awaited, () => awaited && announceTurn());
}

function useAliasToast(): void {
  const { room } = useSession();
  const name = isRunning(room) && room.match?.seats[room.game?.seat ?? -1]?.alias;
  useEffect(() => {
    if (name) {
      toast((t) => t("anonymous.you", { name }));
    }
  }, [name]);
}

/** Notices always interrupt. Talk does too, unless it is on show beside the table or the ending. */
function useChatToasts(): void {
  const { room, localMembers } = useSession();
  useNewLines((line) => {
    const words: Words = (t) => lineText(t, line, room).main;
    const isOwn = localMembers.some(({ room }) => room.you === line.member);
    if (line.notice) {
      toast(words);
    } else if (!isRunning(room) && !line.game && !line.afterword && !isOwn) {
      toast((t) => t("story.said", { name: line.name, words: words(t) }));
    }
  });
}
