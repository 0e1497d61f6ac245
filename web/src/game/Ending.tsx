import { useState } from "preact/hooks";
import { Emblem } from "../art/Emblem";
import { Icon } from "../art/Icon";
import type { GameEnded, Side } from "../generated/game";
import { GroupRecord } from "../history/History";
import { type Translator, useTranslator } from "../i18n";
import { StartButton } from "../lobby/Lobby";
import { useGame } from "../room/session";
import { Bilingual } from "../ui/Bilingual";
import { Button, LinkButton } from "../ui/Button";
import { Sheet } from "../ui/Sheet";
import { endingOf, eventWords, shortNames } from "./story";
import { Seals } from "./Track";
import { Asides, VoteGrid } from "./VoteGrid";

export function Ending({ onMoveOn }: { onMoveOn(): void }) {
  const t = useTranslator();
  const { room, game, names, host, screen, speaker } = useGame();
  const [showsRecord, setShowsRecord] = useState(false);
  const ended = endingOf(game) as GameEnded;
  const strike = game.history.find((event) => event.type === "dagger_used");
  const merlin = shortNames(names)[ended.roles.indexOf("merlin")];
  const standing = !screen && !room.seating.includes(speaker.room.you);

  return (
    <main class="ending">
      <div class="ending-panels">
        <section class={`ending-title ${ended.winner}`} role="status">
          <span class={`seal ${ended.winner === "good" ? "success" : "fail"}`}>
            <Icon name={ended.winner} />
          </span>
          <h1>
            <Bilingual words={(t) => t(`ending.${ended.winner}`)} />
          </h1>
          <p>
            <Bilingual words={(t) => reason(t, ended)} />
          </p>
          {strike && (
            <p>
              <Bilingual words={eventWords(strike, shortNames(names))} />
            </p>
          )}
          {merlin && (
            <p>
              <Bilingual words={(t) => t("ending.merlin", { name: merlin })} />
            </p>
          )}
          <Seals />
          {game.side && (
            <p class="own-result">{t(game.side === ended.winner ? "ending.won" : "ending.lost")}</p>
          )}
          {!screen && (
            <div class="chips">
              <LinkButton to={`/review/${room.review}`} icon="target">
                {t("review.title")}
              </LinkButton>
              <Button icon="crown" onClick={() => setShowsRecord(true)}>
                {t("menu.history")}
              </Button>
            </div>
          )}
          {showsRecord && (
            <Sheet title={t("menu.history")} onClose={() => setShowsRecord(false)}>
              <GroupRecord />
            </Sheet>
          )}
        </section>
        <div class="casts">
          <Cast ended={ended} side="good" target={strike?.target} />
          <Cast ended={ended} side="evil" target={strike?.target} />
        </div>
        <section class="panel ending-grid">
          <h2>{t("grid.title")}</h2>
          <VoteGrid />
          <Asides />
        </section>
      </div>
      <div class="bottom-bar">
        <Button onClick={onMoveOn}>
          {t(host ? "ending.change" : standing ? "ending.sit" : "ending.lobby")}
        </Button>
        <StartButton label={t("ending.again")} />
      </div>
    </main>
  );
}

function reason(t: Translator, { winner, reason }: GameEnded): string {
  return t(winner === "good" ? "ending.good.quests" : `ending.evil.${reason}`);
}

function Cast({ ended, side, target }: { ended: GameEnded; side: Side; target?: number }) {
  const t = useTranslator();
  const { names } = useGame();
  const cast = [...ended.roles.entries()].filter(([seat]) => ended.sides[seat] === side);
  return (
    <section class="panel cast">
      <h2 class={`side-name ${side}`}>
        <Icon name={side} />
        <Bilingual words={(t) => t(`side.${side}`)} />
      </h2>
      <ul>
        {cast.map(([seat, role]) => (
          <li key={seat}>
            <Emblem role={role} />
            <span class="member">
              <bdi>{names[seat]}</bdi>
              <small>
                <Bilingual words={(t) => t(`role.${role}.short`)} />
              </small>
            </span>
            {seat === target && (
              <span role="img" aria-label={t("ending.target")} title={t("ending.target")}>
                <Icon name="target" />
              </span>
            )}
          </li>
        ))}
      </ul>
    </section>
  );
}
