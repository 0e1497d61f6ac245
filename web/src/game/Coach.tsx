import { useEffect, useState } from "preact/hooks";
import type { Eyes } from "../generated/analysis";
import { useTranslator } from "../i18n";
import { getCoaching } from "../net/api";
import { Chances } from "../review/Chances";
import { useGame } from "../room/session";
import { Button } from "../ui/Button";
import { Sheet } from "../ui/Sheet";
import { reportError } from "../ui/Toasts";

export function CoachButton() {
  const t = useTranslator();
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button look="quiet" icon="star" onClick={() => setOpen(true)}>
        {t("coach.title")}
      </Button>
      {open && (
        <Sheet title={t("coach.title")} onClose={() => setOpen(false)}>
          <Coaching />
        </Sheet>
      )}
    </>
  );
}

function Coaching() {
  const t = useTranslator();
  const { game, names, speaker } = useGame();
  const { code, token } = speaker.connection;
  const [eyes, setEyes] = useState<Eyes | null>(null);
  useEffect(() => {
    getCoaching(code, token).then(setEyes, reportError);
  }, [code, token, game.turn]);

  const others = [...names.entries()].filter(([seat]) => seat !== game.seat);
  return (
    <>
      <p class="callout">{t("coach.about")}</p>
      <ul class="people coaching">
        {others.map(([seat, name]) => (
          <li key={seat}>
            <bdi class="member">{name}</bdi>
            {eyes && (
              <Chances evil={eyes.evil[0]?.[seat] ?? 0} merlin={eyes.merlin[0]?.[seat] ?? 0} />
            )}
          </li>
        ))}
      </ul>
      <p class="hint">{t("review.certain_or_likely")}</p>
    </>
  );
}
