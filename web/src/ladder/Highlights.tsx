import { Emblem } from "../art/Emblem";
import type { DeckScore, Ladder } from "../generated/api";
import { ROLES } from "../generated/constants";
import { type Translator, useTranslator } from "../i18n";
import { type NameOf, ScoreLine } from "./scores";

/** The best at each role, the best partners, and how each deck has fared. */
export function Highlights({ ladder, nameOf }: { ladder: Ladder; nameOf: NameOf }) {
  const t = useTranslator();
  const { best, pairs, decks } = ladder;
  const roles = ROLES.filter((role) => best[role]);
  return (
    <>
      {roles.length > 0 && (
        <details class="panel highlight">
          <summary>{t("ladder.best")}</summary>
          {roles.map((role) => (
            <section key={role} class="best-at">
              <h3>
                <Emblem of={role} />
                {t(`role.${role}`)}
              </h3>
              <ol class="scores">
                {best[role]?.map(({ players, score }) => (
                  <ScoreLine key={players.join()} score={score}>
                    <bdi>{t.list(players.map(nameOf))}</bdi>
                  </ScoreLine>
                ))}
              </ol>
            </section>
          ))}
          <p class="hint">{t("ladder.best.about")}</p>
        </details>
      )}
      {pairs.length > 0 && (
        <details class="panel highlight">
          <summary>{t("ladder.pairs")}</summary>
          <p class="hint">{t("ladder.pairs.about")}</p>
          <ol class="scores">
            {pairs.map(({ players, score }) => (
              <ScoreLine key={players.join()} score={score}>
                <bdi>{players.map(nameOf).join(" + ")}</bdi>
              </ScoreLine>
            ))}
          </ol>
        </details>
      )}
      {decks.length > 0 && (
        <details class="panel highlight">
          <summary>{t("ladder.decks")}</summary>
          <p class="hint">{t("ladder.decks.about")}</p>
          <ol class="scores">
            {decks.map((deck) => (
              <ScoreLine key={`${deck.players} ${deck.roles}`} score={deck.good}>
                {deckName(t, deck)}
              </ScoreLine>
            ))}
          </ol>
        </details>
      )}
    </>
  );
}

function deckName(t: Translator, { players, roles }: DeckScore): string {
  const names = t.list(roles.map((role) => t(`role.${role}.short`)));
  return t("ladder.deck", { players, roles: names || t("ladder.deck.plain") });
}
