import { useState } from "preact/hooks";
import { keepToken, lastName, tokensFor } from "../device/keyring";
import { useTranslator } from "../i18n";
import { type Entry, joinRoom } from "../net/api";
import { Refused } from "../net/types";
import { Button } from "../ui/Button";
import { TextForm } from "../ui/TextForm";

interface JoinFormProps {
  code: string;
  action: string;
  label?: string;
  initial?: string;
  /** The token of whoever this device belongs to, when someone else joins on it. */
  carrier?: string;
  onJoined?(): void;
}

export function JoinForm({ code, action, label, initial, carrier, onJoined }: JoinFormProps) {
  const t = useTranslator();
  const [playing, setPlaying] = useState<string | null>(null);

  async function join(entry: Entry) {
    const token = await joinRoom(code, entry, carrier);
    if (tokensFor(code).value.length === 0 && entry.name) {
      lastName.set(entry.name);
    }
    keepToken(code, token);
    onJoined?.();
  }

  async function submit(name: string) {
    setPlaying(null);
    try {
      await join({ name });
    } catch (error) {
      if (error instanceof Refused && error.code === "name_playing") {
        setPlaying(name);
      }
      throw error;
    }
  }

  return (
    <>
      <TextForm
        kind="name"
        label={label ?? t("join.name")}
        initial={initial}
        action={action}
        onSubmit={submit}
        primary={!carrier}
        repeats
      />
      {playing && (
        <Button icon="swap" onClick={() => join({ name: playing, returning: true })}>
          {t("join.returning", { name: playing })}
        </Button>
      )}
    </>
  );
}
