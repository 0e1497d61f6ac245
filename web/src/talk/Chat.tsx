import { useLayoutEffect, useRef } from "preact/hooks";
import { Icon } from "../art/Icon";
import type { Line } from "../generated/room";
import { useTranslator } from "../i18n";
import { isRunning, useSession } from "../room/session";
import { Bilingual } from "../ui/Bilingual";
import { TextForm } from "../ui/TextForm";
import { lineWords } from "./lines";
import { Phrases } from "./Phrases";

export function Chat() {
  const t = useTranslator();
  const { room, send, screen, players } = useSession();
  const running = isRunning(room);
  const watching = running && players.length === 0 && !screen;
  const sendIcon = (
    <>
      <Icon name="send" />
      <span class="visually-hidden">{t("chat.send")}</span>
    </>
  );

  return (
    <div class="chat">
      <Lines lines={room.chat} label={t("chat.title")} />
      {watching && (
        <>
          <p class="hint">{t("chat.gallery")}</p>
          <Lines lines={room.gallery} label={t("lobby.watching")} />
        </>
      )}
      {running && typeof room.game?.seat === "number" && <Phrases />}
      {!screen && (
        <TextForm
          kind="chat"
          label={t("chat.message")}
          action={sendIcon}
          onSubmit={(text) => send({ type: "chat", text })}
          repeats
        />
      )}
    </div>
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
