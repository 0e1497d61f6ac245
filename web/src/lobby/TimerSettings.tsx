import type { Timers } from "../generated/api";
import { type Translator, useTranslator } from "../i18n";
import { useSession } from "../room/session";
import { mustFail } from "../rules/traits";
import { Select } from "../ui/Select";
import { reportError } from "../ui/Toasts";

const PHASES = ["propose", "vote", "quest", "examine", "assassinate", "add_on"] as const;
const SECONDS = [null, 15, 30, 60, 120, 180, 300, 600];

export function TimerSettings() {
  const t = useTranslator();
  const { room, host } = useSession();
  const { timers, options } = room.settings;
  const someMustFail = room.deck.cards.some((role) => mustFail(role, options));
  function change(phase: keyof Timers, seconds: number | null) {
    const changed = { ...timers, [phase]: seconds };
    host?.connection.send({ type: "configure", timers: changed }).catch(reportError);
  }

  if (room.listing) {
    return <p class="hint">{t("error.listed_timers")}</p>;
  }
  return (
    <>
      <p class="hint">
        {t("timers.about")} {someMustFail && t("timers.must_fail")}
      </p>
      {PHASES.map((phase) => (
        <Select
          key={phase}
          label={t(`timers.${phase}`)}
          value={timers[phase]}
          choices={[...new Set([...SECONDS, timers[phase]])]}
          name={(seconds) => duration(t, seconds)}
          onChange={(seconds) => change(phase, seconds)}
        />
      ))}
    </>
  );
}

function duration(t: Translator, seconds: number | null): string {
  if (seconds === null) {
    return t("timers.off");
  }
  if (seconds % 60 === 0) {
    return t("timers.minutes", { count: seconds / 60 });
  }
  return t("timers.seconds", { count: seconds });
}
