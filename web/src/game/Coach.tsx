import { useEffect, useState } from "preact/hooks";
import type { Coaching } from "../generated/analysis";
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
          <Advice />
        </Sheet>
      )}
    </>
  );
}

function Advice() {
  const t = useTranslator();
  const { game, names, speaker } = useGame();
  const { code, token } = speaker.connection;
  const [chances, setChances] = useState<Coaching | null>(null);
  useEffect(() => {
    getCoaching(code, token).then(setChances, reportError);
  }, [code, token, game.turn]);

  const others = [...names.entries()].filter(([seat]) => seat !== game.seat);
  return (
    <>
      <p class="callout">{t("coach.about")}</p>
      <ul class="people coaching">
        {others.map(([seat, name]) => (
          <li key={seat}>
            <bdi class="member">{name}</bdi>
            {chances && (
              <Chances evil={chances.evil[seat] ?? 0} merlin={chances.merlin[seat] ?? 0} />
            )}
          </li>
        ))}
      </ul>
      <p class="hint">{t("review.certain_or_likely")}</p>
    </>
  );
}
