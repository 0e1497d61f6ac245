import { useEffect, useState } from "preact/hooks";
import { Emblem } from "../art/Emblem";
import { Icon } from "../art/Icon";
import type { Event, QuestEnded, VotesCounted, VotesShown } from "../generated/api";
import { CARDS } from "../generated/constants";
import { useTranslator } from "../i18n";
import { useGame } from "../room/session";
import { Bilingual } from "../ui/Bilingual";
import { useChange } from "../ui/hooks";
import { guardIrreversibleControls } from "../ui/tapGuard";
import { cardsShown, iconOf } from "./cards";
import { shortNames } from "./names";
import { emblemOf, narrate, narrationOf } from "./story";

// In milliseconds. The style sheet spreads the turning of the cards over the first two thirds.
const DURATION = { votes: 2600, cards: 3400, announcement: 3000 };
// In votes and quests. After a time away, nobody wants to sit through all that they missed.
const BACKLOG = 2;

function kindOf(event: Event): keyof typeof DURATION | undefined {
  switch (event.type) {
    case "votes_shown":
    case "votes_counted":
      return "votes";
    case "quest_ended":
      return "cards";
    default:
      return narrationOf(event).announced ? "announcement" : undefined;
  }
}

/** Turns votes, quest cards and announcements over, in front of a board that has already moved on. */
export function Reveals() {
  const t = useTranslator();
  const { game } = useGame();
  const events = game.history.filter(kindOf);
  const [done, setDone] = useState(events.length);
  const milestones = events.flatMap((event, place) =>
    kindOf(event) === "announcement" ? [] : place,
  );
  const index = Math.max(done, milestones.at(-BACKLOG) ?? 0);
  const event = events[index];
  const kind = event && kindOf(event);

  useEffect(() => {
    if (!kind) {
      return;
    }
    const skip = () => setDone(index + 1);
    const timer = setTimeout(skip, DURATION[kind]);
    addEventListener("keydown", skip);
    return () => {
      clearTimeout(timer);
      removeEventListener("keydown", skip);
    };
  }, [index, kind]);

  // A tap that was meant to skip may come just too late.
  useChange(kind, () => kind || guardIrreversibleControls());

  if (!event) {
    return null;
  }
  // A screen reader is told the same by the status line, without the wait.
  return (
    <div key={index} class="reveal" aria-hidden="true" onClick={() => setDone(index + 1)}>
      <Revealed event={event} />
      <p class="reveal-skip">{t("reveal.skip")}</p>
    </div>
  );
}

function Revealed({ event }: { event: Event }) {
  switch (event.type) {
    case "votes_shown":
    case "votes_counted":
      return <Votes votes={event} />;
    case "quest_ended":
      return <Cards ended={event} />;
    default:
      return <Announcement event={event} />;
  }
}

function Announcement({ event }: { event: Event }) {
  const { names } = useGame();
  const emblem = emblemOf(event);
  const side = event.type === "recruit_named" && event.found ? "evil" : undefined;
  return (
    <>
      {emblem && (
        <span class="announcement-emblem">
          <Emblem of={emblem} side={side} />
        </span>
      )}
      <p class="announcement">
        <Bilingual words={narrate(event, shortNames(names))} />
      </p>
    </>
  );
}

/** Secret votes are turned over with no names, the approvals first. */
function Votes({ votes }: { votes: VotesShown | VotesCounted }) {
  const { names } = useGame();
  const isNamed = votes.type === "votes_shown";
  const yes = isNamed ? votes.approvals.length : votes.count;
  return (
    <>
      <ul class="ballots">
        {[...shortNames(names).entries()].map(([seat, name]) => {
          const approves = isNamed ? votes.approvals.includes(seat) : seat < yes;
          return (
            <li key={seat}>
              <span class="flip">
                <span class="flip-back" />
                <span class={`flip-face ${approves ? "approve" : "reject"}`}>
                  <Icon name={approves ? "check" : "cross"} />
                </span>
              </span>
              {isNamed && <bdi>{name}</bdi>}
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
  const { game } = useGame();
  const { quest, result } = ended;
  // The count is missing only from imported games, which are never on a live table.
  const fails = ended.fails ?? 0;
  // The Trapper has set one aside.
  const cards = cardsShown(ended, ended.team.length - (game.options.trapper ? 1 : 0));
  return (
    <>
      <ul class="quest-cards">
        {cards.map((card, place) => {
          const counts = CARDS[card].success ? "success" : "fail";
          return (
            <li key={place} class="flip" style={{ "--place": (place + 1) / cards.length }}>
              <span class="flip-back" />
              <span class={`flip-face ${counts} ${CARDS[card].kind ?? ""}`}>
                <Icon name={iconOf(card)} />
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
        {cards.filter((card) => card === "magic").length === 1 && (
          <p>
            <Bilingual words={(t) => t("reveal.reversed")} />
          </p>
        )}
      </div>
    </>
  );
}
