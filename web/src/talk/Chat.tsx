import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Icon } from "../art/Icon";
import type { Line } from "../generated/api";
import { useTranslator } from "../i18n";
import { Refused } from "../net/types";
import { isRunning, useSession } from "../room/session";
import { WhoOnDevice } from "../room/WhoOnDevice";
import { Bilingual } from "../ui/Bilingual";
import { TextForm } from "../ui/TextForm";
import { lineWords } from "./lines";
import { useMutedForMe } from "./muting";
import { Phrases } from "./Phrases";

export function Chat() {
  const t = useTranslator();
  const { room, screen, players } = useSession();
  const { audible } = useMutedForMe();
  const running = isRunning(room);
  const watching = running && players.length === 0 && !screen;

  return (
    <div class="chat">
      <Lines lines={audible(room.chat)} label={t("chat.title")} />
      {(watching || room.gallery.length > 0) && (
        <>
          <p class="hint">{t(watching ? "chat.gallery" : "chat.gallery.after")}</p>
          <Lines lines={audible(room.gallery)} label={t("lobby.watching")} />
        </>
      )}
      {running && typeof room.game?.seat === "number" && <Phrases />}
      {!screen && <Composer />}
    </div>
  );
}

/** On a shared device it asks who is speaking, unless someone has said that they are holding it. */
function Composer() {
  const t = useTranslator();
  const { room, localMembers, players, active, holder } = useSession();
  const [picked, setPicked] = useState<number | null>(null);
  const candidates = isRunning(room) && players.length > 0 ? players : localMembers;
  const asks = candidates.length > 1 && !holder;
  const writer = asks ? candidates.find(({ room }) => room.you === picked) : active;
  if (!asks && room.muted.includes(active.room.you)) {
    return <p class="hint">{t("error.muted")}</p>;
  }

  async function send(text: string) {
    if (!writer) {
      throw new Refused("no_speaker");
    }
    await writer.connection.send({ type: "chat", text });
  }

  const sendIcon = (
    <>
      <Icon name="send" />
      <span class="visually-hidden">{t("chat.send")}</span>
    </>
  );
  return (
    <>
      {asks && (
        <WhoOnDevice
          question={t("chat.who")}
          among={candidates}
          picked={writer}
          onPick={({ room }) => setPicked(room.you)}
        />
      )}
      <TextForm kind="chat" label={t("chat.message")} action={sendIcon} onSubmit={send} repeats />
    </>
  );
}

function Lines({ lines, label }: { lines: Line[]; label: string }) {
  const t = useTranslator();
  const list = useRef<HTMLDivElement>(null);
  const atEnd = useRef(true);

  // Follow new lines, unless the reader has scrolled back.
  useLayoutEffect(() => {
    const follow = () => atEnd.current && list.current?.scrollTo(0, list.current.scrollHeight);
    const frame = requestAnimationFrame(follow);
    return () => cancelAnimationFrame(frame);
  });

  function notePlace({ scrollHeight, scrollTop, clientHeight }: HTMLElement) {
    atEnd.current = scrollHeight - scrollTop - clientHeight < 40;
  }

  return (
    <div
      ref={list}
      class="lines"
      role="log"
      aria-label={label}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: keys must be able to scroll it
      tabIndex={0}
      onScroll={(event) => notePlace(event.currentTarget)}
    >
      {lines.length === 0 && <p class="hint">{t("chat.empty")}</p>}
      {lines.map((line) => (
        <p key={line.id} class={line.notice ? "notice" : line.phrase ? "phrase" : ""}>
          {!line.notice && <bdi class="speaker">{line.name}</bdi>}
          {line.text ? <bdi>{line.text}</bdi> : <Bilingual words={lineWords(line)} />}
        </p>
      ))}
    </div>
  );
}
