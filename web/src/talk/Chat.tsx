import { useState } from "preact/hooks";
import { Icon } from "../art/Icon";
import { useTranslator } from "../i18n";
import { Refused } from "../net/types";
import { ModelNotice } from "../room/models";
import { isRunning, useSession } from "../room/session";
import { WhoOnDevice } from "../room/WhoOnDevice";
import { Button } from "../ui/Button";
import { TextForm } from "../ui/TextForm";
import { ChatLog } from "./ChatLog";
import { currentLines } from "./lines";
import { useMutedForMe } from "./muting";
import { SaySheet } from "./QuickPhrases";

/** What has been said and, while `composing`, the means to add to it. */
export function Chat({ composing = true }) {
  const t = useTranslator();
  const { room, screen, players } = useSession();
  const { audible } = useMutedForMe();
  const watching = isRunning(room) && players.length === 0 && !screen;
  const showsGallery = room.gallery.length > 0 || (watching && composing);

  return (
    <div class="chat">
      <ChatLog
        lines={audible(isRunning(room) ? currentLines(room) : room.chat)}
        label={t("chat.title")}
      />
      {showsGallery && (
        <>
          <p class="hint">{t(watching ? "chat.gallery" : "chat.gallery.after")}</p>
          <ChatLog lines={audible(room.gallery)} label={t("lobby.watching")} />
        </>
      )}
      {composing && !screen && <Composer />}
    </div>
  );
}

/** On a shared device it asks who is speaking, unless someone has said that they are holding it. */
function Composer() {
  const t = useTranslator();
  const { room, localMembers, players, active, holder } = useSession();
  const [picked, setPicked] = useState<number | null>(null);
  const [saying, setSaying] = useState(false);
  const hasSeat = isRunning(room) && typeof room.game?.seat === "number";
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
      {hasSeat && <ModelNotice />}
      <div class="composer">
        {hasSeat && <Button icon="chat" label={t("chat.say")} onClick={() => setSaying(true)} />}
        <TextForm kind="chat" label={t("chat.message")} action={sendIcon} onSubmit={send} repeats />
      </div>
      {hasSeat && saying && <SaySheet onClose={() => setSaying(false)} />}
    </>
  );
}
