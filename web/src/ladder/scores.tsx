import type { ComponentChildren } from "preact";
import type { Score } from "../generated/api";
import { fraction } from "../history/GroupRecord";

export type NameOf = (player: string) => string;

export function percentOf({ wins, of }: Score): number {
  return Math.round((100 * wins) / of);
}

interface ScoreLineProps {
  mark?: ComponentChildren;
  score: Score;
  children: ComponentChildren;
}

/** An item of a list of class `scores`. */
export function ScoreLine({ mark, score, children }: ScoreLineProps) {
  return (
    <li>
      {mark}
      <span>{children}</span>
      <span class="figures">
        <b>{percentOf(score)}%</b>
        <small>{fraction(score)}</small>
      </span>
    </li>
  );
}
