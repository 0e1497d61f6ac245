import { useTranslator } from "../../i18n";
import { useGame } from "../../room/session";
import { Button } from "../../ui/Button";
import { useStateFor } from "../../ui/hooks";
import { shortNames } from "../story";

/** After using the Lady, until the round ends: say what she showed, truly or not, or say nothing. */
export function LadyClaim() {
  const t = useTranslator();
  const { game, names, send } = useGame();
  const [silent, setSilent] = useStateFor(game.seat, false);

  let target: number | null = null;
  for (const event of game.history) {
    const own = "seat" in event && event.seat === game.seat;
    if (own && event.type === "lady_used") {
      target = event.target;
    } else if (event.type === "quest_ended") {
      target = null;
    } else if (own && event.type === "said" && event.phrase.startsWith("saw_")) {
      target = null;
    }
  }
  if (target === null || silent || game.phase === "show_side") {
    return null;
  }

  const seats = [target];
  return (
    <div class="callout lady-claim">
      <p>{t("action.claim", { name: shortNames(names)[target] ?? "" })}</p>
      <div class="chips">
        {(["good", "evil"] as const).map((side) => (
          <Button
            key={side}
            look="chip"
            icon={side}
            onClick={() => send({ type: "say", phrase: `saw_${side}`, seats })}
          >
            {t(`side.${side}`)}
          </Button>
        ))}
        <Button look="chip" onClick={() => setSilent(true)}>
          {t("action.claim.nothing")}
        </Button>
      </div>
    </div>
  );
}
