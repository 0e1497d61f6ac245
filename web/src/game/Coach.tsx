import { useState } from "preact/hooks";
import { useTranslator } from "../i18n";
import { getCoaching } from "../net/api";
import { Chances } from "../review/Chances";
import { useGame } from "../room/session";
import { Button } from "../ui/Button";
import { useChange } from "../ui/hooks";
import { RequestState, useRequest } from "../ui/Request";
import { Sheet } from "../ui/Sheet";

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
  const { game, names, active } = useGame();
  const { code, token } = active.connection;
  const request = useRequest(() => getCoaching(code, token), [code, token]);
  const chances = request.value;
  useChange(game.turn, request.reload);

  const others = [...names.entries()].filter(([seat]) => seat !== game.seat);
  return (
    <>
      <p class="callout">{t("coach.about")}</p>
      <RequestState request={request}>{t("review.working")}</RequestState>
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
