import { useState } from "preact/hooks";
import { Emblem } from "../art/Emblem";
import { Icon } from "../art/Icon";
import { type Proposal, proposalsOf, roundAt } from "../game/proposals";
import { endingOf, narrateAt } from "../game/story";
import { Cell } from "../game/VoteGrid";
import type { Glimpse, Review, TurningPoint } from "../generated/api";
import { type Translator, useTranslator } from "../i18n";
import { isMerlin } from "../rules/traits";
import { isTalk } from "../talk/lines";
import { Button } from "../ui/Button";
import { useScrollIntoView } from "../ui/hooks";
import { Select } from "../ui/Select";
import { NamesContext, WholeNames } from "../ui/WholeNames";
import { Chances } from "./Chances";
import { Chart } from "./Chart";
import { Fallbacks } from "./Fallbacks";
import { namesAt, playerName, shiftSentences } from "./players";
import { Transcript } from "./Transcript";

type Viewer = number | "all" | "onlooker";

export function Walkthrough({ review }: { review: Review }) {
  const t = useTranslator();
  const { history } = review.board;
  const [moment, setMoment] = useState(history.length);
  const names = namesAt(t, review, moment);
  const [viewer, setViewer] = useState<Viewer>("all");
  const marks = history.flatMap((event, index) =>
    event.type === "quest_ended" || event.type === "quest_hidden" ? index + 1 : [],
  );
  const event = history[moment - 1];
  const sidesCanChange =
    review.board.loyalty.length > 0 || review.roles.includes("untrustworthy_servant");
  const isBot = typeof viewer === "number" && review.own_beliefs.includes(viewer);
  const seenNow = glimpsesFor(review, viewer).filter((glimpse) => glimpse.moment === moment);

  const [jumps, setJumps] = useState(0);
  const [jumpsToTalk, setJumpsToTalk] = useState(0);
  const suspicion = useScrollIntoView<HTMLElement>(jumps);

  function jumpTo(target: number) {
    if (isTalk(history[target - 1])) {
      setJumpsToTalk(jumpsToTalk + 1);
    } else {
      setJumps(jumps + 1);
    }
    setMoment(target);
  }

  function goTo(point: TurningPoint) {
    jumpTo(point.moment);
    if (point.kind === "merlin_exposed" || point.kind === "knew_better") {
      setViewer(point.kind === "knew_better" ? point.seat : (review.dagger ?? "all"));
    } else {
      setViewer("all");
    }
  }

  const pointButton = (point: TurningPoint) => (
    <Button key={point.kind} look="row" icon="target" onClick={() => goTo(point)}>
      {sentence(t, point, namesAt(t, review, point.moment))}
    </Button>
  );
  const merlin = review.roles.findIndex(isMerlin);
  const exposure = review.seats[review.dagger ?? -1]?.merlin.map((row) => row[merlin] ?? 0);
  const exposed = {
    name: namesAt(t, review, 0)[merlin] ?? "",
    first: exposure?.[0] ?? 0,
    last: exposure?.at(-1) ?? 0,
  };

  return (
    <NamesContext.Provider value={[...review.names, ...names]}>
      <div class="review">
        <div class="review-findings">
          <section class="panel">
            <h2>{t("review.moments")}</h2>
            <div class="rows">{review.turning_points.map(pointButton)}</div>
            {review.turning_points.length === 0 && <p class="hint">{t("review.no_moments")}</p>}
          </section>
          {exposure && (
            <section class="panel">
              <h2>{t("review.exposure")}</h2>
              <p>
                <WholeNames text={t("review.exposure.about", exposed)} />
              </p>
              <Chart
                kind="merlin"
                values={exposure}
                moment={moment}
                marks={marks}
                label={t("review.exposure")}
              />
              {review.merlins_worst_vote && pointButton(review.merlins_worst_vote)}
            </section>
          )}
          <Transcript
            review={review}
            moment={moment}
            showsRoles={viewer === "all"}
            jumps={jumpsToTalk}
            onPick={setMoment}
          />
          {review.fallbacks.length > 0 && <Fallbacks review={review} onPick={jumpTo} />}
          {review.shifts.length > 0 && <Takeovers review={review} onPick={jumpTo} />}
        </div>
        <section ref={suspicion} class="panel review-suspicion">
          <h2>{t("review.suspicion")}</h2>
          <Select<Viewer>
            label={t("review.viewer")}
            value={viewer}
            choices={["all", "onlooker", ...names.keys()]}
            name={(each) => (typeof each === "number" ? (names[each] ?? "") : t(`review.${each}`))}
            onChange={setViewer}
          />
          {viewer === "all" && <p class="hint">{t("review.all_cards_hint")}</p>}
          {isBot && (
            <p class="callout">
              <Icon name="bot" />
              <WholeNames text={t("review.bots_own", { name: names[viewer] ?? "" })} />
            </p>
          )}
          <Seats review={review} viewer={viewer} moment={moment} marks={marks} />
          {!isBot && <p class="hint">{t("review.certain_or_likely")}</p>}
          {review.checks_left_out && <p class="hint">{t("review.checks_left_out")}</p>}
          {sidesCanChange && <p class="hint">{t("review.sides_change")}</p>}
        </section>
        <div class="stepper">
          <p aria-live="polite">
            <WholeNames
              text={event ? narrateAt(history, moment - 1, names)(t) : t("review.night")}
            />{" "}
            <b>
              <WholeNames
                text={seenNow.map((glimpse) => glimpseSentence(t, glimpse, names)).join("")}
              />
            </b>
          </p>
          <Button
            icon="back"
            label={t("app.back")}
            disabled={moment === 0}
            onClick={() => setMoment(moment - 1)}
          />
          <input
            type="range"
            aria-label={t("review.moment")}
            max={history.length}
            value={moment}
            onInput={(input) => setMoment(input.currentTarget.valueAsNumber)}
          />
          <Button
            icon="next"
            label={t("app.next")}
            disabled={moment === history.length}
            onClick={() => setMoment(moment + 1)}
          />
        </div>
      </div>
    </NamesContext.Provider>
  );
}

function Takeovers({ review, onPick }: { review: Review; onPick(moment: number): void }) {
  const t = useTranslator();
  const dealtTo = namesAt(t, review, 0);
  return (
    <section class="panel takeovers">
      <h2>{t("record.changed_hands")}</h2>
      <div class="rows">
        {review.takeovers.map((takeover, place) => (
          <Button key={place} look="row" icon="swap" onClick={() => onPick(takeover.moment)}>
            {t("record.takeover", {
              round: roundAt(review.board.history, takeover.moment - 1),
              name: dealtTo[takeover.seat] ?? "",
              other: playerName(t, review, takeover),
            })}
          </Button>
        ))}
      </div>
      {shiftSentences(t, review).map((words) => (
        <p key={words} class="hint">
          <WholeNames text={words} />
        </p>
      ))}
    </section>
  );
}

interface SeatsProps {
  review: Review;
  viewer: Viewer;
  moment: number;
  marks: number[];
}

function Seats({ review, viewer, moment, marks }: SeatsProps) {
  const t = useTranslator();
  const eyes = (typeof viewer === "number" && review.seats[viewer]) || review.onlooker;
  const proposal = proposalAt(review, viewer, moment);
  const cards = viewer === "all" ? endingOf(review.board)?.cards : undefined;
  const names = namesAt(t, review, moment);
  return (
    <ul class="review-seats">
      {[...review.roles.entries()].map(([seat, role]) => {
        const isShown = viewer === "all" || viewer === seat;
        const name = names[seat] ?? "";
        return (
          <li key={seat}>
            {isShown ? (
              <Emblem of={role} side={review.sides[moment]?.[seat]} />
            ) : (
              <Icon name="shield" />
            )}
            <span class="member">
              <bdi>{name}</bdi>
              {isShown && <small>{t(`role.${role}.short`)}</small>}
            </span>
            <span>{proposal && <Cell proposal={proposal} seat={seat} cards={cards} />}</span>
            <Chances
              evil={eyes.evil[moment]?.[seat] ?? 0}
              merlin={eyes.merlin[moment]?.[seat] ?? 0}
            />
            <Chart
              kind="evil"
              values={eyes.evil.map((row) => row[seat] ?? 0)}
              moment={moment}
              marks={marks}
              label={t("review.chart", { name })}
            />
          </li>
        );
      })}
    </ul>
  );
}

function glimpsesFor(review: Review, viewer: Viewer): Glimpse[] {
  return review.glimpses.filter(({ seat }) => viewer === "all" || viewer === seat);
}

/** The latest proposal, with whichever of its secret votes the viewer knows. */
function proposalAt(review: Review, viewer: Viewer, moment: number): Proposal | undefined {
  const history = review.board.history.slice(0, moment);
  const proposal = proposalsOf(history, review.names.length).at(-1);
  const made = history.map(({ type }) => type).lastIndexOf("team_proposed");
  for (const { seat, what, moment: when } of glimpsesFor(review, viewer)) {
    if (proposal && made < when && when <= moment && (what === "approve" || what === "reject")) {
      proposal.votes[seat] = what === "approve";
    }
  }
  return proposal;
}

/** A secret vote gets no sentence, since it is already shown beside its seat. */
function glimpseSentence(
  t: Translator,
  { seat, what, card, role }: Glimpse,
  names: string[],
): string {
  if (what === "approve" || what === "reject") {
    return "";
  }
  const seen = t(what === "good" || what === "evil" ? `side.${what}` : `term.${card ?? what}`);
  return t("review.glimpse", { name: names[seat] ?? "", what: role ? t(`role.${role}`) : seen });
}

function sentence(t: Translator, point: TurningPoint, names: string[]): string {
  const { kind, quest, before, after } = point;
  const [name = "", leader = "", other = ""] = [point.seat, point.leader, point.other].map(
    (seat) => names[seat ?? -1],
  );
  return t(`moment.${kind}`, { name, leader, other, quest, before, after });
}
