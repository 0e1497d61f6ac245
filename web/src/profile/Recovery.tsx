import { useState } from "preact/hooks";
import { useObservable } from "../device/observable";
import { copyText } from "../device/share";
import { useStored } from "../device/storage";
import { useTranslator } from "../i18n";
import { Button } from "../ui/Button";
import { useScrollIntoView } from "../ui/hooks";
import { Sheet } from "../ui/Sheet";
import { TextForm } from "../ui/TextForm";
import { toast } from "../ui/Toasts";
import { newRecoveryCode, profile, signIn } from "./profile";

const ASK_AGAIN_AFTER = 5 * 24 * 3_600_000;

export function RecoveryForm({ onSignedIn }: { onSignedIn?(): void }) {
  const t = useTranslator();
  return (
    <TextForm
      kind="code"
      label={t("recovery.title")}
      action={t("recovery.use")}
      onSubmit={(recovery) => signIn({ recovery }).then(onSignedIn)}
    />
  );
}

/** The server keeps only a hash, so a code can be shown once, and showing one makes a new one. */
export function RecoveryCode() {
  const t = useTranslator();
  const hasOne = useObservable(profile)?.has_seen_recovery;
  const [code, setCode] = useState<string | null>(null);
  if (code) {
    return <ShownCode code={code} />;
  }
  return (
    <>
      <p class="hint">{t(hasOne ? "recovery.replaces" : "recovery.about")}</p>
      <Button icon="lock" onClick={async () => setCode(await newRecoveryCode())}>
        {t(hasOne ? "recovery.new" : "recovery.get")}
      </Button>
    </>
  );
}

function ShownCode({ code }: { code: string }) {
  const t = useTranslator();
  const shown = useScrollIntoView<HTMLDivElement>(code);
  async function copy(button: Element) {
    const copied = await copyText(code, button);
    toast((t) => (copied ? t("recovery.copied") : code));
  }

  return (
    <div ref={shown} class="recovery">
      <p class="recovery-code">
        {code.split(/(?=-)/).map((group, place) => (
          <span key={place}>{group}</span>
        ))}
      </p>
      <p class="hint">{t("recovery.keep")}</p>
      <Button onClick={(event) => copy(event.currentTarget)}>{t("recovery.copy")}</Button>
    </div>
  );
}

/** Shown once someone has a game on record, and so has something to lose. */
export function RecoveryOffer() {
  const t = useTranslator();
  const own = useObservable(profile);
  const [declinedAt, setDeclinedAt] = useStored("recovery-declined", 0);
  const [code, setCode] = useState<string | null>(null);
  if (code) {
    return (
      <Sheet title={t("recovery.title")} onClose={() => setCode(null)}>
        <ShownCode code={code} />
      </Sheet>
    );
  }
  if (!own || own.has_seen_recovery || Date.now() < declinedAt + ASK_AGAIN_AFTER) {
    return null;
  }
  return (
    <aside class="recovery-offer">
      <p>{t("recovery.offer")}</p>
      <Button look="chip" onClick={async () => setCode(await newRecoveryCode())}>
        {t("recovery.get")}
      </Button>
      <Button
        look="quiet"
        icon="cross"
        label={t("recovery.later")}
        onClick={() => setDeclinedAt(Date.now())}
      />
    </aside>
  );
}
