import { Icon } from "../../art/Icon";
import { MAX_REJECTIONS } from "../../generated/constants";
import { useTranslator } from "../../i18n";
import { isAnonymous } from "../../room/aliases";
import { memberOf, useGame } from "../../room/session";
import { discussionOf } from "../../talk/discussion";
import { useSpeech } from "../../talk/useSpeech";
import { Button } from "../../ui/Button";
import { WholeNames } from "../../ui/WholeNames";
import { kindsOf } from "../cards";
import { namesOf, shortNames } from "../names";
import type { Passing } from "../PassDevice";
import { PieceNote, subjectOf } from "../PieceNote";
import { examinedBy } from "../pieces";
import type { SeatPicker } from "../useSeatPicker";
import { useSeenSecrets } from "../useSeenSecrets";
import { HideResult, KeepOrPlay, PlayCard, ShowSide, TakeCard } from "./Choices";
import { PickTarget, PickTeam } from "./Picks";
import { moveWords, QueuedNote } from "./Queued";
import { Report } from "./Report";
import { Suggestion } from "./Suggestion";
import { Vote } from "./Vote";

interface ActionsProps {
  picker: SeatPicker | null;
  passing: Passing;
}

/** The buttons for one's own move. Nothing here looks different from one role to the next. */
export function Actions({ picker, passing }: ActionsProps) {
  const t = useTranslator();
  const { room, game, names } = useGame();
  const { hasLooked, isUpToDate } = useSeenSecrets();
  const subject = subjectOf(game, picker?.card);
  const onTable = game.phase === "vote" || game.phase === "quest";
  const team = namesOf(t, shortNames(names), game.team);
  // The warning replaces the tip, which would advise rejecting a doubtful team.
  const isLastChance = game.rejections === MAX_REJECTIONS - 1;
  return (
    <section class="actions" aria-label={t("action.title")}>
      {isLastChance && <LastChance />}
      {room.settings.guided && !isLastChance && <Tip />}
      <Report />
      {game.role && hasLooked(room.you) && !isUpToDate(room.you) && (
        <p class="hint look-again">{t("action.look_again")}</p>
      )}
      {subject && <PieceNote subject={subject} />}
      {onTable && (
        <p class="team-line">
          <WholeNames text={t("action.team", { names: team })} />
        </p>
      )}
      <Panel key={`${game.turn} ${room.you}`} picker={picker} passing={passing} />
    </section>
  );
}

function LastChance() {
  const t = useTranslator();
  const { game } = useGame();
  const threat = game.options.no_fifth_vote ? "action.no_vote" : "action.last_chance";
  return (
    <p class="callout problem" role="alert">
      <Icon name="warning" />
      {t(game.phase === "king_returns" ? "action.last_cancel" : threat)}
    </p>
  );
}

function Panel({ picker, passing }: ActionsProps) {
  const t = useTranslator();
  const { room, game, names, holder, players, queuedMove } = useGame();
  const { isUpToDate } = useSeenSecrets();
  const { canSpeak } = useSpeech();
  const { prompt } = game;
  const hasVoted = game.answer?.type === "vote";

  if (holder && (holder.purpose === "look" || !prompt)) {
    return (
      <>
        {hasVoted && <Vote onSent={passing.done} />}
        {!hasVoted && queuedMove && <QueuedNote move={moveWords(t, queuedMove, names)} />}
        {!hasVoted && !queuedMove && <p class="hint">{t("pass.hold")}</p>}
        <Button look="primary" disabled={!isUpToDate(holder.member)} onClick={passing.done}>
          {t("pass.done")}
        </Button>
      </>
    );
  }
  if (hasVoted) {
    return <Vote onSent={passing.done} />;
  }
  if (queuedMove) {
    return <QueuedNote move={moveWords(t, queuedMove, names)} />;
  }
  const { next } = passing;
  if (!holder && next && (next.purpose === "look" || !prompt)) {
    return (
      <Button look="primary" icon="phone" onClick={() => passing.passTo(next)}>
        {t("pass.to", { name: memberOf(room, next.member)?.name ?? "" })}
      </Button>
    );
  }

  if (prompt && "targets" in prompt) {
    return picker && <PickTarget prompt={prompt} picker={picker} />;
  }
  switch (prompt?.type) {
    case "propose":
      return picker && <PickTeam prompt={prompt} picker={picker} />;
    case "vote":
      return <Vote onSent={passing.done} />;
    case "quest":
      return <PlayCard prompt={prompt} onSent={passing.done} />;
    case "show_side":
      return <ShowSide prompt={prompt} onSent={passing.done} />;
    case "hide_result":
      return <HideResult prompt={prompt} onSent={passing.done} />;
    case "lead_to_victory":
    case "king_returns":
      return <KeepOrPlay prompt={prompt} />;
    case "take_plot":
      return <TakeCard prompt={prompt} />;
  }
  if (game.answer) {
    return <p class="hint">{t(game.phase === "quest" ? "action.played" : "action.answered")}</p>;
  }
  if (players.some((player) => player.queuedMove)) {
    return <QueuedNote />;
  }
  const { suggested } = discussionOf(game);
  if (suggested && canSpeak) {
    return <Suggestion team={suggested} />;
  }
  if (game.phase === "assassinate") {
    return <p class="hint">{t("action.confer")}</p>;
  }
  const watching = isAnonymous(room) ? "anonymous.hint" : "action.watching";
  return <p class="hint idle">{t(players.length > 0 ? "action.idle" : watching)}</p>;
}

function Tip() {
  const t = useTranslator();
  const { room, game } = useGame();
  const { hasLooked } = useSeenSecrets();
  // With Excalibur or Magic, a failed quest need not have had a traitor on it.
  const cardsCanLie = game.options.excalibur || kindsOf(game.deck).includes("magic");
  const failed = game.quests.includes("fail") && !cardsCanLie;
  const topic =
    game.phase === "vote" && failed ? "vote_after_fail" : (examinedBy(game) ?? game.phase);
  const key = game.role && !hasLooked(room.you) ? "tip.role" : `tip.${topic}`;
  return t.has(key) ? (
    <p class="callout tip">
      <Icon name="book" />
      {t(key)}
    </p>
  ) : null;
}
