import { useState } from "preact/hooks";
import { useTranslator } from "../i18n";
import { useSession } from "../room/session";
import { Button } from "../ui/Button";
import { Sheet } from "../ui/Sheet";
import { Chat } from "./Chat";

export function ChatButton({ compact = false }) {
  const t = useTranslator();
  const { chat, gallery } = useSession().room;
  const heard = (chat.at(-1)?.id ?? 0) + (gallery.at(-1)?.id ?? 0);
  const [read, setRead] = useState(heard);
  const [open, setOpen] = useState(false);
  const unread = open ? 0 : heard - read;

  function close() {
    setRead(heard);
    setOpen(false);
  }

  return (
    <>
      <Button look="quiet" icon="chat" onClick={() => setOpen(true)}>
        <span class={compact ? "visually-hidden" : ""}>{t("chat.title")}</span>
        {unread > 0 && <span class="unread">{unread}</span>}
      </Button>
      {open && (
        <Sheet title={t("chat.title")} onClose={close}>
          <Chat />
        </Sheet>
      )}
    </>
  );
}
