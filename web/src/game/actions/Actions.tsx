import { Icon } from "../../art/Icon";
import { MAX_REJECTIONS } from "../../generated/constants";
import { useTranslator } from "../../i18n";
import { memberOf, useGame } from "../../room/session";
import { Button } from "../../ui/Button";
import type { Passing } from "../HandOver";
import { useLooked } from "../RoleButton";
import { namesOf, shortNames } from "../story";
import type { Choice } from "../useChoice";
import { LadyClaim } from "./LadyClaim";
import { PickTarget, PickTeam } from "./Picks";
import { CastVote, PlayCard } from "./SecretChoices";

interface ActionsProps {
  choice: Choice | null;
  passing: Passing;
}

/** The choice under one's thumb. Nothing here looks different from one role to the next. */
export function Actions({ choice, passing }: ActionsProps) {
  const t = useTranslator();
  const { room, game, names } = useGame();
  const lastChance = game.rejections === MAX_REJECTIONS - 1;
  const onTable = game.phase === "vote" || game.phase === "quest";
  const team = namesOf(t, shortNames(names), game.team);
  return (
    <section class="actions" aria-label={t("action.title")}>
      {room.settings.guided && <Tip />}
      {lastChance && (
        <p class="callout problem" role="alert">
          <Icon name="warning" />
          {t("action.last_chance")}
        </p>
      )}
      <LadyClaim />
      {onTable && <p class="team-line">{t("action.team", { names: team })}</p>}
      <Panel key={`${game.turn} ${room.you}`} choice={choice} passing={passing} />
    </section>
  );
}

function Panel({ choice, passing }: ActionsProps) {
  const t = useTranslator();
  const { room, game, holder, players } = useGame();
  const [looked] = useLooked();
  const { prompt } = game;

  if (holder && (holder.purpose === "look" || !prompt)) {
    return (
      <>
        <p class="hint">{t("pass.hold")}</p>
        <Button look="primary" disabled={!looked.includes(holder.member)} onClick={passing.done}>
          {t("pass.done")}
        </Button>
      </>
    );
  }
  const { next } = passing;
  if (!holder && next && (next.purpose === "look" || !prompt)) {
    return (
      <Button look="primary" icon="phone" onClick={() => passing.passTo(next)}>
        {t("pass.to", { name: memberOf(room, next.member)?.name ?? "" })}
      </Button>
    );
  }

  switch (prompt?.type) {
    case "propose":
      return choice && <PickTeam prompt={prompt} choice={choice} />;
    case "vote":
      return <CastVote prompt={prompt} onSent={passing.done} />;
    case "quest":
      return <PlayCard prompt={prompt} onSent={passing.done} />;
    case "examine":
    case "assassinate":
      return choice && <PickTarget prompt={prompt} choice={choice} />;
  }
  if (game.answer) {
    return <p class="hint">{t(game.answer.type === "vote" ? "action.voted" : "action.played")}</p>;
  }
  if (game.phase === "assassinate") {
    return <p class="hint">{t("action.confer")}</p>;
  }
  return <p class="hint idle">{t(players.length > 0 ? "action.idle" : "action.watching")}</p>;
}

function Tip() {
  const t = useTranslator();
  const { room, game } = useGame();
  const [looked] = useLooked();
  const failed = game.quests.includes("fail");
  const topic = game.phase === "vote" && failed ? "vote_after_fail" : game.phase;
  const key = game.role && !looked.includes(room.you) ? "tip.role" : `tip.${topic}`;
  return t.has(key) ? (
    <p class="callout tip">
      <Icon name="book" />
      {t(key)}
    </p>
  ) : null;
}
