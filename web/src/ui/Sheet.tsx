import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { closeOnBack } from "../device/route";
import { useTranslator } from "../i18n";
import { Button } from "./Button";
import { Toasts } from "./Toasts";
import { GUARD_TIME } from "./tapGuard";
import { WholeNames } from "./WholeNames";

interface SheetProps {
  title: string;
  onClose(): void;
  children: ComponentChildren;
  /** `cover` hides the whole page; `wide` makes room for a table. */
  size?: "wide" | "cover";
}

/** A dialog that rises from the bottom of a phone. It is open for as long as it is rendered. */
export function Sheet({ title, onClose, children, size }: SheetProps) {
  const t = useTranslator();
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  const [openedAt] = useState(() => performance.now());
  const latestOnClose = useRef(onClose);
  latestOnClose.current = onClose;

  useLayoutEffect(() => closeOnBack(() => latestOnClose.current()), []);

  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // Closing it, rather than just removing it, hands the focus back.
    return () => element?.close();
  }, []);

  function closeOnBackdrop(event: MouseEvent) {
    // The second half of a double tap must not close what the first half opened.
    if (event.target === dialog.current && performance.now() - openedAt > GUARD_TIME) {
      onClose();
    }
  }

  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: Escape does the same, through onCancel
    <dialog
      ref={dialog}
      class={`sheet ${size ?? ""}`}
      aria-labelledby={titleId}
      onCancel={onClose}
      onClick={closeOnBackdrop}
    >
      <header>
        <h2 id={titleId} tabIndex={-1}>
          <WholeNames text={title} />
        </h2>
        <Button look="quiet" icon="cross" label={t("app.close")} onClick={onClose} />
      </header>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: keys must be able to scroll it */}
      <div class="sheet-body" tabIndex={0}>
        {children}
      </div>
      <Toasts />
    </dialog>
  );
}
