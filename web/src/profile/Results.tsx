import { Emblem } from "../art/Emblem";
import type { Score } from "../generated/api";
import { ROLES } from "../generated/constants";
import { fraction, PastGame } from "../history/GroupRecord";
import { useTranslator } from "../i18n";
import { ladderPart } from "../ladder/part";
import { Lazy } from "../ui/Lazy";
import { RequestState, useRequest } from "../ui/Request";
import { getResults } from "./profile";

const GAMES_SHOWN = 10;

type Row = [label: string, score: Score | undefined];

/** A profile's results in all its rooms. */
export function Results() {
  const t = useTranslator();
  const request = useRequest(getResults, []);
  const { standing, solo, games = [] } = request.value ?? {};
  if (!standing?.games.of) {
    return standing ? (
      <p class="hint">{t("profile.no_games")}</p>
    ) : (
      <RequestState request={request} />
    );
  }

  const sides: Row[] = [
    [t("history.all_time"), standing.games],
    [t("side.good"), standing.good],
    [t("side.evil"), standing.evil],
  ];
  const dagger: Row[] = [
    [t("history.found_merlin"), standing.found_merlin],
    [t("history.stayed_hidden"), standing.stayed_hidden],
    [t("record.drew_dagger"), standing.drew_dagger],
  ];
  const endings = Object.entries(standing.endings).map(([ending, score]): Row => {
    const key = `ending.${ending}`;
    return [t.has(key) ? t(key) : ending, score];
  });
  return (
    <>
      {solo && solo.curve.length > 0 && (
        <>
          <h3>{t("profile.solo")}</h3>
          <Lazy part={ladderPart}>{({ SoloRatingView }) => <SoloRatingView solo={solo} />}</Lazy>
        </>
      )}
      <Scores title={t("profile.by_side")} rows={sides} />
      <h3>{t("profile.by_role")}</h3>
      <ul class="scores">
        {ROLES.filter((role) => standing.roles[role]).map((role) => (
          <li key={role}>
            <Emblem of={role} />
            <span>{t(`role.${role}.short`)}</span>
            <b>{fraction(standing.roles[role] as Score)}</b>
          </li>
        ))}
      </ul>
      <Scores title={t("profile.by_ending")} rows={endings} />
      <Scores title={t("profile.at_the_dagger")} rows={dagger} />
      <h3>{t("history.games")}</h3>
      <div class="rows">
        {games.slice(0, GAMES_SHOWN).map(({ result }) => (
          <PastGame key={result.id} game={result} />
        ))}
      </div>
    </>
  );
}

function Scores({ title, rows }: { title: string; rows: Row[] }) {
  const played = rows.filter(([, score]) => score?.of);
  if (played.length === 0) {
    return null;
  }
  return (
    <>
      <h3>{title}</h3>
      <ul class="scores">
        {played.map(([label, score]) => (
          <li key={label}>
            <span>{label}</span>
            <b>{fraction(score as Score)}</b>
          </li>
        ))}
      </ul>
    </>
  );
}
