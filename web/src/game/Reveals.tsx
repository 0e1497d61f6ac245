import { useEffect, useState } from "preact/hooks";
import { Icon } from "../art/Icon";
import type { Event, QuestEnded, VotesShown } from "../generated/game";
import { useTranslator } from "../i18n";
import { useGame } from "../room/session";
import { Bilingual } from "../ui/Bilingual";
import { shortNames } from "./story";

// In milliseconds. The style sheet spreads the turning of the cards over the first two thirds.
const DURATION = { votes_shown: 2600, quest_ended: 3400 };
// After a time away, nobody wants to sit through all that they missed.
const BACKLOG = 2;

function isRevealed(event: Event): event is VotesShown | QuestEnded {
  return event.type in DURATION;
}

/** Turns votes and quest cards over, in front of a board that has already moved on. */
export function Reveals() {
  const t = useTranslator();
  const { game } = useGame();
  const events = game.history.filter(isRevealed);
  const [done, setDone] = useState(events.length);
  const index = Math.max(done, events.length - BACKLOG);
  const event = events[index];
  const type = event?.type;

  useEffect(() => {
    if (!type) {
      return;
    }
    const skip = () => setDone(index + 1);
    const timer = setTimeout(skip, DURATION[type]);
    addEventListener("keydown", skip);
    return () => {
      clearTimeout(timer);
      removeEventListener("keydown", skip);
    };
  }, [index, type]);

  if (!event) {
    return null;
  }
  // A screen reader is told the same by the status line, without the wait.
  return (
    <div key={index} class="reveal" aria-hidden="true" onClick={() => setDone(index + 1)}>
      {event.type === "votes_shown" ? <Votes votes={event} /> : <Cards ended={event} />}
      <p class="reveal-skip">{t("reveal.skip")}</p>
    </div>
  );
}

function Votes({ votes }: { votes: VotesShown }) {
  const { names } = useGame();
  const yes = votes.approvals.length;
  return (
    <>
      <ul class="ballots">
        {[...shortNames(names).entries()].map(([seat, name]) => {
          const approves = votes.approvals.includes(seat);
          return (
            <li key={seat}>
              <span class="flip">
                <span class="flip-back" />
                <span class={`flip-face ${approves ? "approve" : "reject"}`}>
                  <Icon name={approves ? "check" : "cross"} />
                </span>
              </span>
              <bdi>{name}</bdi>
            </li>
          );
        })}
      </ul>
      <div class="verdict early">
        <p class="verdict-title">
          <Bilingual words={(t) => t(votes.approved ? "reveal.approved" : "reveal.rejected")} />
        </p>
        <p class="tally">
          <Icon name="check" /> {yes} <Icon name="cross" /> {names.length - yes}
        </p>
      </div>
    </>
  );
}

function Cards({ ended }: { ended: QuestEnded }) {
  const t = useTranslator();
  const { quest, team, fails, result } = ended;
  return (
    <>
      <ul class="quest-cards">
        {[...team.keys()].map((place) => {
          const card = place < team.length - fails ? "success" : "fail";
          return (
            <li key={place} class="flip" style={{ "--place": (place + 1) / team.length }}>
              <span class="flip-back" />
              <span class={`flip-face ${card}`}>
                <Icon name={card === "success" ? "good" : "evil"} />
                {t(`term.${card}`)}
              </span>
            </li>
          );
        })}
      </ul>
      <div class={`verdict ${result}`}>
        <p class="verdict-title">
          <Bilingual words={(t) => t(`reveal.${result}`, { quest })} />
        </p>
        <p>{fails > 0 && <Bilingual words={(t) => t("reveal.fails", { count: fails })} />}</p>
      </div>
    </>
  );
}
