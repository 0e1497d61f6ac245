import { Emblem } from "../art/Emblem";
import { Icon } from "../art/Icon";
import { SIGHT } from "../generated/constants";
import type { Role, Side, View } from "../generated/game";
import { type Translator, useTranslator } from "../i18n";
import { useGame } from "../room/session";

/** Every card has the same size and ground, so that its glow on a face tells nothing. */
export function RoleCard() {
  const t = useTranslator();
  const { game, names } = useGame();
  const role = game.role as Role;
  const side = game.side as Side;
  const seen = [...game.sees.evil, ...game.sees.merlin];

  return (
    <div class="role-card">
      <Emblem role={role} />
      <h2>{t(`role.${role}`)}</h2>
      <p class={`side-name ${side}`}>
        <Icon name={side} />
        {t(`side.${side}`)}
      </p>
      <p>{sightSentence(t, game, role)}</p>
      {seen.length > 0 && (
        <ul class="seen">
          {seen.map((seat) => (
            <li key={seat}>
              <bdi>{names[seat]}</bdi>
            </li>
          ))}
        </ul>
      )}
      {game.secrets.map(
        (secret) =>
          secret.type === "loyalty_seen" && (
            <p key={secret.target} class="lady-showed">
              <Icon name="lady" />
              {t(`story.saw_${secret.side}`, { name: names[secret.target] ?? "" })}
            </p>
          ),
      )}
      <p class="hint">{reminders(t, game, role, side).join(" ")}</p>
    </div>
  );
}

function sightSentence(t: Translator, game: View, role: Role): string {
  const { evil, merlin } = game.sees;
  if (merlin.length > 1) {
    return t("card.sees.merlin_or_morgana");
  }
  if (merlin.length === 1) {
    return t(game.deck.includes("merlin") ? "card.sees.merlin" : "card.sees.morgana");
  }
  if (evil.length > 0) {
    return t(role === "merlin" ? "card.sees.evil" : "card.sees.allies");
  }
  return t("card.sees.nobody");
}

function reminders(t: Translator, game: View, role: Role, side: Side): string[] {
  const sight = SIGHT[role].evil;
  const hidden = (["mordred", "oberon"] as const).filter((other) => {
    return sight.length > 0 && game.deck.includes(other) && !sight.includes(other);
  });
  return [
    ...hidden.map((other) => t("card.hidden", { role: t(`role.${other}`) })),
    role === "merlin" ? t("card.merlin") : "",
    game.dagger ? t("card.dagger") : "",
    t(`card.${side}`),
  ].filter(Boolean);
}
