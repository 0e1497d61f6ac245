import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Icon } from "../art/Icon";
import { useTranslator } from "../i18n";
import { useGame } from "../room/session";
import { toast } from "../ui/Toasts";
import { useIrreversible } from "../ui/tapGuard";
import { RoleCard } from "./RoleCard";
import { useSeenSecrets } from "./useSeenSecrets";

// A screen reader cannot hold a button down, so its click shows the card for this long.
const SHOWN_ON_CLICK = 8000;
// Anything shorter is a tap, in which nobody has read the card.
const SHORTEST_LOOK = 350;
const HOLDING_KEYS = [" ", "Enter"];

/** The role is on the page only while this is held. */
export function RoleButton() {
  const t = useTranslator();
  const { room } = useGame();
  const { isUpToDate, noteLook } = useSeenSecrets();
  const [held, setHeld] = useState(false);
  const timer = useRef(0);
  // A card that the neighbours have seen cannot be unseen.
  const button = useIrreversible<HTMLButtonElement>();
  const hide = () => setHeld(false);
  const isUnseen = !isUpToDate(room.you);

  function show() {
    clearTimeout(timer.current);
    setHeld(true);
  }

  function release() {
    if (held && isUnseen) {
      toast((t) => t("card.keep_holding"));
    }
    hide();
  }

  function onKey(event: KeyboardEvent) {
    if (HOLDING_KEYS.includes(event.key)) {
      event.preventDefault();
      event.type === "keydown" ? show() : release();
    }
  }

  function onClick(event: MouseEvent) {
    if (event.detail === 0) {
      show();
      timer.current = setTimeout(hide, SHOWN_ON_CLICK);
    }
  }

  useLayoutEffect(() => {
    if (held && isUnseen) {
      const looking = setTimeout(() => noteLook(room.you), SHORTEST_LOOK);
      return () => clearTimeout(looking);
    }
  }, [held, isUnseen]);

  useEffect(() => {
    const putAway = () => setHeld(false);
    addEventListener("blur", putAway);
    document.addEventListener("visibilitychange", putAway);
    return () => {
      removeEventListener("blur", putAway);
      document.removeEventListener("visibilitychange", putAway);
    };
  }, []);

  return (
    <>
      <button
        ref={button}
        type="button"
        class={`button role-button ${isUnseen ? "primary unseen" : "plain"}`}
        onPointerDown={show}
        onPointerUp={release}
        onPointerCancel={hide}
        onPointerLeave={hide}
        onKeyDown={onKey}
        onKeyUp={onKey}
        onBlur={hide}
        onClick={onClick}
        onContextMenu={(event) => event.preventDefault()}
      >
        <Icon name="eye" />
        {t("card.hold")}
      </button>
      <div class={held ? "role-veil" : "visually-hidden"} aria-live="assertive">
        {held && <RoleCard />}
      </div>
    </>
  );
}
