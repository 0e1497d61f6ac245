import { useLayoutEffect, useRef } from "preact/hooks";
import { shortNames } from "../game/names";
import { SeatSheet } from "../game/SeatSheet";
import type { Line } from "../generated/api";
import { useTranslator } from "../i18n";
import { isRunning, useSession } from "../room/session";
import { Bilingual } from "../ui/Bilingual";
import { useStateFor } from "../ui/hooks";
import { CitationSheet } from "./CitationSheet";
import { CorrectionSheet } from "./CorrectionSheet";
import { citationOf } from "./discussion";
import { LineContent } from "./LineContent";
import { isTalk, lineText, phrasesOf, talkOf } from "./lines";

// In pixels. A reader who is nearer than this to the last line is taken along to the next.
const NEAR_THE_END = 40;

/** The sheet that a tap on a line opens. */
interface Opened {
  sheet: "citation" | "correction" | "seat";
  at: number;
  seat: number;
}

export function ChatLog({ lines, label }: { lines: Line[]; label: string }) {
  const t = useTranslator();
  const { room } = useSession();
  const list = useFollowedList();
  // A sheet is about one game, as one player sees it.
  const subject = [room.match?.number, room.game?.seat, isRunning(room)].join();
  const [opened, setOpened] = useStateFor<Opened | null>(subject, null);
  const close = () => setOpened(null);

  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: keys must be able to scroll it */}
      <div ref={list} class="lines" role="log" aria-label={label} tabIndex={0}>
        {lines.length === 0 && <p class="hint">{t("chat.empty")}</p>}
        {lines.map((line) => (
          <OneLine key={line.id} line={line} onOpen={setOpened} />
        ))}
      </div>
      {opened?.sheet === "citation" && (
        <CitationSheet
          at={opened.at}
          onReply={() => setOpened({ ...opened, sheet: "seat" })}
          onClose={close}
        />
      )}
      {opened?.sheet === "correction" && <CorrectionSheet at={opened.at} onClose={close} />}
      {opened?.sheet === "seat" && <SeatSheet seat={opened.seat} onClose={close} />}
    </>
  );
}

function OneLine({ line, onOpen }: { line: Line; onOpen(opened: Opened): void }) {
  const { room, screen } = useSession();
  if (line.notice) {
    return (
      <p class="notice">
        <Bilingual words={(t) => lineText(t, line, room).main} />
      </p>
    );
  }

  const talk = talkOf(line, room);
  const { history = [], seat: own = null } = room.game ?? {};
  const seats = room.match?.seats ?? [];
  const at = line.at ?? -1;
  const canAnswer = own !== null && isRunning(room);
  const isOwnTyping = canAnswer && talk?.type === "typed" && talk.seat === own;
  const phrases = talk ? phrasesOf(talk) : [];
  const isAboutMe = talk?.seat !== own && phrases.some((each) => each.seats.includes(own ?? -1));
  const isOwnLatest = !history.slice(at + 1).some((each) => isTalk(each) && each.seat === own);
  const isCited = !screen && talk !== undefined && citationOf(history, at) !== undefined;
  const kind = `chat-line ${line.text ? "" : "phrase"} ${isAboutMe ? "about-me" : ""}`;

  const content = (
    <LineContent
      name={(talk && shortNames(seats.map(({ name }) => name))[talk.seat]) ?? line.name}
      text={(t) => lineText(t, line, room)}
      isTyped={Boolean(line.text)}
      isCited={isCited}
      isCorrectable={
        isOwnTyping && (phrases.length > 0 || (isOwnLatest && seats.some(({ bot }) => bot)))
      }
    />
  );
  if (!talk || !(isCited || canAnswer)) {
    return <p class={kind}>{content}</p>;
  }
  const sheet = isCited ? "citation" : isOwnTyping ? "correction" : "seat";
  return (
    <button type="button" class={kind} onClick={() => onOpen({ sheet, at, seat: talk.seat })}>
      {content}
    </button>
  );
}

/** The ref for a list that keeps its last line in view, unless the reader has scrolled back. */
function useFollowedList() {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const list = ref.current as HTMLDivElement;
    let isFollowing = true;
    let lastTop = 0;
    const follow = () => isFollowing && list.scrollTo(0, list.scrollHeight);
    list.onscroll = () => {
      const isNearEnd = list.scrollHeight - list.scrollTop - list.clientHeight < NEAR_THE_END;
      // A line may arrive between a scroll and its event. Only scrolling back stops the following.
      isFollowing = isNearEnd || (isFollowing && list.scrollTop >= lastTop);
      lastTop = list.scrollTop;
    };
    const resizes = new ResizeObserver(follow);
    const changes = new MutationObserver(follow);
    resizes.observe(list);
    changes.observe(list, { childList: true, characterData: true, subtree: true });
    return () => {
      resizes.disconnect();
      changes.disconnect();
    };
  }, []);
  return ref;
}
