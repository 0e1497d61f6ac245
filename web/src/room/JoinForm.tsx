import { useState } from "preact/hooks";
import type { NewMember } from "../generated/api";
import { useTranslator } from "../i18n";
import { Refused } from "../net/types";
import { Button } from "../ui/Button";
import { TextForm } from "../ui/TextForm";
import { enterRoom } from "./enter";

// After each of these, whoever typed the name may be someone whom the room already knows.
const MAY_BE_RETURNING = ["name_playing", "name_taken", "room_locked", "room_full"];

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
  const [refused, setRefused] = useState<{ name: string; isPlaying: boolean } | null>(null);

  async function join(entry: NewMember) {
    await enterRoom(code, entry, carrier);
    setRefused(null);
    onJoined?.();
  }

  async function submit(name: string) {
    setRefused(null);
    if (!name.trim()) {
      // The server would take an empty name to mean the profile's own.
      throw new Refused("name_empty");
    }
    try {
      await join({ name });
    } catch (error) {
      if (error instanceof Refused && MAY_BE_RETURNING.includes(error.code)) {
        const known = String(error.details.name ?? name);
        setRefused({ name: known, isPlaying: error.code === "name_playing" });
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
      {refused && (
        <Button icon="swap" onClick={() => join({ name: refused.name, returning: true })}>
          {t(refused.isPlaying ? "join.returning" : "door.returning", { name: refused.name })}
        </Button>
      )}
    </>
  );
}
