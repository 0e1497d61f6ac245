import { useLayoutEffect, useRef } from "preact/hooks";
import { Emblem } from "../art/Emblem";
import { Icon } from "../art/Icon";
import type { QuestCards } from "../generated/api";
import { CARDS } from "../generated/constants";
import { useTranslator } from "../i18n";
import { useGame } from "../room/session";
import { iconOf, kindsOf } from "./cards";
import { shortNames } from "./names";
import { type Proposal, proposalsOf } from "./proposals";
import { EFFECT_ICONS } from "./SeatTokens";
import { endingOf } from "./story";

interface VoteGridProps {
  /** The column, and the seat in it, that a reason points at. */
  cited?: { proposal: number; seat: number };
}

/** Every proposal as a column: its leader, its team, each vote, and the result. */
export function VoteGrid({ cited }: VoteGridProps) {
  const t = useTranslator();
  const { game, names } = useGame();
  const proposals = proposalsOf(game.history, names.length);
  const scroller = useRef<HTMLElement>(null);

  useLayoutEffect(() => {
    const frame = requestAnimationFrame(() => {
      const grid = scroller.current;
      const column = grid?.querySelector<HTMLElement>(".cited-column");
      grid?.scrollTo(column ? column.offsetLeft - grid.clientWidth * 0.7 : grid.scrollWidth, 0);
    });
    return () => cancelAnimationFrame(frame);
  }, [proposals.length]);

  if (proposals.length === 0) {
    return <p class="hint">{t("grid.empty")}</p>;
  }
  const columns = proposals.map((proposal, index) => ({
    proposal,
    key: index,
    classes: [
      index === 0 || proposals[index - 1]?.ended || proposals[index - 1]?.hidden ? "new-round" : "",
      index === cited?.proposal ? "cited-column" : "",
    ].join(" "),
  }));
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: keys must be able to scroll it */}
      <section ref={scroller} class="grid-scroller" tabIndex={0} aria-label={t("grid.title")}>
        <table class="grid">
          <thead>
            <tr>
              <th scope="col">{t("term.quest")}</th>
              {columns.map(({ proposal, key, classes }) => (
                <th key={key} scope="col" class={classes}>
                  {proposal.quest}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {[...shortNames(names).entries()].map(([seat, name]) => (
              <tr key={seat} class={seat === cited?.seat ? "cited-row" : ""}>
                <th scope="row">
                  <bdi>{name}</bdi>
                </th>
                {columns.map(({ proposal, key, classes }) => (
                  <td key={key} class={classes}>
                    <Cell proposal={proposal} seat={seat} cards={endingOf(game)?.cards} />
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
          <tfoot>
            {game.options.secret_votes && (
              <tr>
                <th scope="row">{t("term.approve")}</th>
                {columns.map(({ proposal, key, classes }) => (
                  <td key={key} class={classes}>
                    {proposal.count}
                  </td>
                ))}
              </tr>
            )}
            <tr>
              <th scope="row">{t("grid.result")}</th>
              {columns.map(({ proposal, key, classes }) => (
                <td key={key} class={classes}>
                  <Result proposal={proposal} />
                </td>
              ))}
            </tr>
          </tfoot>
        </table>
      </section>
      <Legend proposals={proposals} />
    </>
  );
}

interface CellProps {
  proposal: Proposal;
  seat: number;
  cards?: QuestCards[];
}

export function Cell({ proposal, seat, cards }: CellProps) {
  const t = useTranslator();
  const leads = proposal.leader === seat;
  const onTeam = proposal.team.includes(seat);
  const approves = proposal.votes[seat];
  const vote = approves === undefined ? undefined : approves ? "approve" : "reject";
  const effects = proposal.effects.filter((each) => each.seat === seat).map(({ effect }) => effect);
  const played = cards?.find(({ quest }) => quest === proposal.ended?.quest);
  const failed = played?.fail.includes(seat);
  const isUnknown = played && onTeam && !failed && !played.success.includes(seat);
  const special = played?.special?.find((each) => each.seat === seat)?.card;
  const words = [
    leads && t("term.leader"),
    onTeam && t("table.on_team"),
    vote && t(`term.${vote}`),
    failed && t("grid.played_fail"),
    isUnknown && t("grid.card_unknown"),
    special && t(`term.${special}`),
    ...effects.map((effect) => t(`effect.${effect}`)),
  ];
  return (
    <span class={`cell ${vote ?? ""} ${onTeam ? "on-team" : ""}`}>
      {vote && <Icon name={vote === "approve" ? "check" : "cross"} />}
      {leads && <Corner kind="crown" />}
      {failed && <Corner kind="evil" />}
      {isUnknown && (
        <span class="corner evil unknown" aria-hidden="true">
          ?
        </span>
      )}
      {(special || effects.length > 0) && (
        <span class="effects">
          {special && <Icon name={iconOf(special)} />}
          {effects.map((effect) => (
            <Icon key={effect} name={EFFECT_ICONS[effect]} />
          ))}
        </span>
      )}
      <span class="visually-hidden">{words.filter(Boolean).join(", ")}</span>
    </span>
  );
}

function Corner({ kind }: { kind: "crown" | "evil" }) {
  return (
    <span class={`corner ${kind}`}>
      <Icon name={kind} />
    </span>
  );
}

function Result({ proposal: { fate, hidden, ended } }: { proposal: Proposal }) {
  const t = useTranslator();
  if (fate === "cancelled") {
    return (
      <span class="result" role="img" aria-label={t("grid.cancelled")}>
        <Emblem of="king_returns" />
      </span>
    );
  }
  if (hidden && !ended) {
    return (
      <span class="result" role="img" aria-label={t("term.hidden")}>
        <span class="seal hidden">
          <Icon name="hidden" />
        </span>
      </span>
    );
  }
  if (!ended) {
    return fate === "rejected" ? (
      <span role="img" aria-label={t("reveal.rejected")}>
        –
      </span>
    ) : null;
  }
  const special = ended.cards ?? [];
  const outcome =
    ended.fails === null
      ? [t(`story.quest_uncounted.${ended.result}`, { quest: ended.quest })]
      : [t(`term.${ended.result}`), t("reveal.fails", { count: ended.fails })];
  const label = [...outcome, ...special.map((card) => t(`term.${card}`))].join(", ");
  return (
    <span class="result" role="img" aria-label={label}>
      <span class={`seal ${ended.result}`}>
        <Icon name={ended.result === "success" ? "good" : "evil"} />
      </span>
      {ended.fails !== 0 && <small>×{ended.fails ?? "?"}</small>}
      {special.map((card, place) => (
        <span key={place} class={CARDS[card].success ? "effects" : "effects failing"}>
          <Icon name={iconOf(card)} />
        </span>
      ))}
    </span>
  );
}

function Legend({ proposals }: { proposals: Proposal[] }) {
  const t = useTranslator();
  const { game } = useGame();
  const effects = new Set(proposals.flatMap((each) => each.effects.map(({ effect }) => effect)));
  const fates = proposals.map(({ fate }) => fate);
  return (
    <ul class="legend" aria-hidden="true">
      <li>
        <Icon name="crown" /> {t("term.leader")}
      </li>
      <li>
        <span class="cell on-team" /> {t("table.on_team")}
      </li>
      <li>
        <Icon name="check" /> {t("term.approve")}
      </li>
      <li>
        <Icon name="cross" /> {t("term.reject")}
      </li>
      {game.winner && (
        <li>
          <Icon name="evil" /> {t("grid.played_fail")}
        </li>
      )}
      {[...effects].map((effect) => (
        <li key={effect}>
          <span class="effects">
            <Icon name={EFFECT_ICONS[effect]} />
          </span>
          {t(`effect.${effect}`)}
        </li>
      ))}
      {kindsOf(game.deck).map((kind) => (
        <li key={kind}>
          <span class="effects">
            <Icon name={kind} />
          </span>
          {t(`term.${kind}`)}
        </li>
      ))}
      {fates.includes("cancelled") && (
        <li>
          <Emblem of="king_returns" /> {t("grid.cancelled")}
        </li>
      )}
      {fates.includes("waived") && <li>{t("story.vote_waived")}</li>}
    </ul>
  );
}
