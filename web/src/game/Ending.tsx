import { useState } from "preact/hooks";
import { Emblem } from "../art/Emblem";
import { Icon } from "../art/Icon";
import type { GameEnded, Role, Side, View } from "../generated/api";
import { MAX_PLAYERS, SIDE_OF } from "../generated/constants";
import { GroupRecord } from "../history/GroupRecord";
import { useTranslator, type Words } from "../i18n";
import { DeckProblem, StartButton } from "../lobby/Lobby";
import { useGame } from "../room/session";
import { isMerlin, otherTargets, traitsOf } from "../rules/traits";
import { Afterwords } from "../talk/Afterwords";
import { isTalk } from "../talk/lines";
import { Bilingual } from "../ui/Bilingual";
import { Button, LinkButton } from "../ui/Button";
import { Sheet } from "../ui/Sheet";
import { EventLog } from "./EventLog";
import { namesOf, shortNames } from "./names";
import { endingOf, narrate, reasonOf } from "./story";
import { Seals } from "./Track";
import { VoteGrid } from "./VoteGrid";

export function Ending({ onMoveOn }: { onMoveOn(): void }) {
  const t = useTranslator();
  const { room, game, names, host, screen, active } = useGame();
  const [showsRecord, setShowsRecord] = useState(false);
  const ended = endingOf(game) as GameEnded;
  const strike = game.history.find((event) => event.type === "dagger_used");
  const named = [strike?.target, strike?.partner];
  const rogue = ended.reason === "rogue" ? ended.roles.indexOf(`${ended.winner}_rogue`) : undefined;
  const standing = !screen && !room.seating.includes(active.room.you);
  const maySit = standing && !host && room.seating.length < MAX_PLAYERS;
  const sit = () => active.connection.send({ type: "sit" }).then(onMoveOn);

  return (
    <main class="ending">
      <div class="ending-panels">
        <section class={`ending-title ${ended.winner}`} role="status">
          <span class={`seal ${ended.winner === "good" ? "success" : "fail"}`}>
            <Icon name={ended.winner} />
          </span>
          <h1>
            <Bilingual
              words={(t) =>
                rogue === undefined
                  ? t(`ending.${ended.winner}`)
                  : t("ending.alone", { name: shortNames(names)[rogue] ?? "" })
              }
            />
          </h1>
          <p>
            <Bilingual words={(t) => t(reasonOf(ended, ended.roles[strike?.target ?? -1]))} />
          </p>
          {explanation(game, ended, shortNames(names)).map((words, line) => (
            <p key={line}>
              <Bilingual words={words} />
            </p>
          ))}
          <Seals />
          {game.side && <p class="own-result">{t(ownResult(game, rogue))}</p>}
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
          <Cast ended={ended} side="good" named={named} />
          <Cast ended={ended} side="evil" named={named} />
        </div>
        <Afterwords />
        <section class="panel ending-grid">
          <h2>{t("grid.title")}</h2>
          <VoteGrid />
          <EventLog />
        </section>
      </div>
      <div class="bottom-bar">
        <DeckProblem />
        <Button irreversible={maySit} onClick={maySit ? sit : onMoveOn}>
          {t(host ? "ending.change" : maySit ? "ending.sit" : "ending.lobby")}
        </Button>
        <StartButton label={t("ending.again")} />
      </div>
    </main>
  );
}

/** `rogue` is the seat that won alone, if one did. */
function ownResult({ seat, side, winner }: View, rogue: number | undefined) {
  if (rogue !== undefined) {
    return seat === rogue ? "ending.won_alone" : "ending.lost_to_rogue";
  }
  return side === winner ? "ending.won" : "ending.lost";
}

/** Explains the result: the deciding moves, who the dagger's targets were, and who switched. */
function explanation(game: View, ended: GameEnded, names: string[]): Words[] {
  const seatsOf = (...roles: Role[]) => roles.map((role) => ended.roles.indexOf(role));
  const events = game.history.filter((event) => !isTalk(event));
  const deeds = events.filter(({ type }, place) => {
    const endedIt = events[place + 1] === ended && type === "team_cancelled";
    return endedIt || type === "recruit_named" || type === "dagger_used";
  });
  const lines = deeds.map((event) => narrate(event, names));
  const merlins = seatsOf(...ended.roles.filter(isMerlin));
  if (merlins.length > 0) {
    lines.push((t) => t("ending.merlin", { name: namesOf(t, names, merlins) }));
  }
  const strike = deeds.find((event) => event.type === "dagger_used");
  const slain = ended.reason === "assassination" ? ended.roles[strike?.target ?? -1] : undefined;
  for (const target of otherTargets(ended.roles)) {
    const roles = ended.roles.filter((role) => traitsOf(role).dagger_ending === target);
    if (!(slain && roles.includes(slain))) {
      lines.push((t) => t(`ending.${target}`, { names: namesOf(t, names, seatsOf(...roles)) }));
    }
  }
  for (const [seat, role] of ended.roles.entries()) {
    const believed = traitsOf(role).believes;
    if (believed) {
      const name = names[seat] ?? "";
      lines.push((t) => t("ending.deluded", { name, role: t(`role.${believed}`) }));
    }
  }
  const [fallen = -1, risen = -1] = seatsOf("good_lancelot", "evil_lancelot");
  if (ended.sides[fallen] === "evil") {
    lines.push((t) =>
      t("ending.switched", { evil: names[fallen] ?? "", good: names[risen] ?? "" }),
    );
  }
  return lines;
}

interface CastProps {
  ended: GameEnded;
  side: Side;
  /** The seats that the dagger named. */
  named: (number | null | undefined)[];
}

function Cast({ ended, side, named }: CastProps) {
  const t = useTranslator();
  const { names, match } = useGame();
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
            <Emblem of={role} side={side} />
            <span class="member">
              <span class="member-name">
                <bdi>{names[seat]}</bdi>
                {SIDE_OF[role] !== side && (
                  <span role="img" aria-label={t("ending.turned")} title={t("ending.turned")}>
                    <Icon name="swap" />
                  </span>
                )}
                {named.includes(seat) && (
                  <span role="img" aria-label={t("ending.target")} title={t("ending.target")}>
                    <Icon name="target" />
                  </span>
                )}
              </span>
              <small>
                <Bilingual words={(t) => t(`role.${role}.short`)} />
              </small>
              {match.seats[seat]?.alias && (
                <small>{t("anonymous.was", { name: match.seats[seat].alias })}</small>
              )}
            </span>
          </li>
        ))}
      </ul>
    </section>
  );
}
