import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { Emblem } from "../art/Emblem";
import { narrate, narrateAt } from "../game/story";
import type { Event, Review } from "../generated/api";
import { useTranslator } from "../i18n";
import { citationOf } from "../talk/discussion";
import { LineContent } from "../talk/LineContent";
import { hasWords, isTalk, phrasesOf, type Talk, talkText } from "../talk/lines";
import { useChange, useScrollIntoView } from "../ui/hooks";
import { WholeNames } from "../ui/WholeNames";
import { namesAt } from "./players";

interface TranscriptProps {
  review: Review;
  moment: number;
  /** Whether the roles are on show, and so whether a claim can be seen to be untrue. */
  showsRoles: boolean;
  /** Each new value but 0 brings the transcript into view. */
  jumps: number;
  onPick(moment: number): void;
}

/** The talk of a game, in its place among the teams, votes and quests. */
export function Transcript({ review, moment, showsRoles, jumps, onPick }: TranscriptProps) {
  const t = useTranslator();
  const { history } = review.board;
  const panel = useScrollIntoView<HTMLElement>(jumps);
  if (!history.some((event) => isTalk(event) && hasWords(event))) {
    return null;
  }
  const isWithheld = history.some((event) => event.type === "typed" && !event.text);

  function entry(event: Event, at: number) {
    const names = namesAt(t, review, at + 1);
    if (!isTalk(event)) {
      return <WholeNames text={narrate(event, names)(t)} />;
    }
    const cited = citationOf(history, at)?.events ?? [];
    const role = review.roles[event.seat];
    const hasTurned = review.turning_points.some((point) => point.moment === at + 1);
    return (
      <>
        {showsRoles && role && <Emblem of={role} side={review.sides[at]?.[event.seat]} />}
        <span>
          <LineContent
            name={names[event.seat] ?? ""}
            text={(t) => talkText(t, history, at, names)}
            isTyped={event.type === "typed"}
            isCited={cited.length > 0}
          />
          {showsRoles && isUntrue(event, at, review) && (
            <b class="tag untrue">{t("review.talk.untrue")}</b>
          )}
          {hasTurned && <b class="tag turned">{t("review.talk.turned")}</b>}
          {moment === at + 1 &&
            cited.map((index) => (
              <small key={index} class="cited-event">
                <WholeNames text={narrateAt(history, index, names)(t)} />
              </small>
            ))}
        </span>
      </>
    );
  }

  return (
    <section ref={panel} class="panel transcript">
      <h2>{t("review.talk")}</h2>
      {isWithheld && <p class="hint">{t("review.talk.withheld")}</p>}
      <Entries moment={moment}>
        {[...history.entries()]
          .filter(([, event]) => !isTalk(event) || hasWords(event))
          .map(([at, event]) => (
            <button
              key={at}
              type="button"
              class={`chat-line ${isTalk(event) ? "" : "event"}`}
              aria-current={moment === at + 1 ? "step" : undefined}
              onClick={() => onPick(at + 1)}
            >
              {entry(event, at)}
            </button>
          ))}
      </Entries>
    </section>
  );
}

/** Scrolls itself, and not the page, to keep the current moment's entry in view. */
function Entries({ moment, children }: { moment: number; children: ComponentChildren }) {
  const list = useRef<HTMLDivElement>(null);
  useChange(moment, () => {
    const box = list.current as HTMLElement;
    const current = box.querySelector<HTMLElement>("[aria-current]");
    const top = (current?.offsetTop ?? box.scrollTop) - box.scrollTop;
    if (current && (top < 0 || top + current.offsetHeight > box.clientHeight)) {
      box.scrollTo(0, current.offsetTop - box.clientHeight / 2);
    }
  });
  return (
    <div ref={list} class="transcript-lines">
      {children}
    </div>
  );
}

/** Only a statement of fact can be. A wrong guess is not marked. */
function isUntrue(talk: Talk, at: number, { roles, sides }: Review): boolean {
  return phrasesOf(talk).some(({ phrase, seats, role }) => {
    switch (phrase) {
      case "claim":
        return role !== roles[talk.seat];
      case "i_am_good":
        return sides[at]?.[talk.seat] === "evil";
      case "saw_good":
      case "saw_evil":
        return phrase !== `saw_${sides[at]?.[seats[0] ?? -1]}`;
      default:
        return false;
    }
  });
}
