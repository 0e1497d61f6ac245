import type { Feat, SeasonLadder } from "../generated/api";
import { PLAIN_ROLES, ROLES, SIDE_OF } from "../generated/constants";
import { fraction } from "../history/GroupRecord";
import { drawPoster, type PosterRow, summary } from "../history/recap";
import type { Translator } from "../i18n";

const MOST_RUNGS = 8;
const MOST_ROLES = 4;

/** A season as a picture: the top of its ladder, the best at its roles, and the best pair. */
export function drawSeasonRecap(t: Translator, standings: SeasonLadder): Promise<Blob | null> {
  const { club, season, ladder, names } = standings;
  const rungs = ladder.rungs.slice(0, MOST_RUNGS).map(({ player, place, rating, games }) => ({
    left: `${place ?? "–"}  ${names[player]}`,
    right: rating === null ? fraction(games) : String(rating),
    isBright: place === 1,
  }));

  function featRow(label: string, feat: Feat | undefined): PosterRow[] {
    const who = feat?.players.map((player) => names[player]).join(" + ");
    return feat ? [{ left: `${label} · ${who}`, right: fraction(feat.score), isSmall: true }] : [];
  }

  const specials = ROLES.filter((role) => role !== PLAIN_ROLES[SIDE_OF[role]]);
  const best = specials.flatMap((role) => featRow(t(`role.${role}.short`), ladder.best[role]?.[0]));
  const feats = [...best.slice(0, MOST_ROLES), ...featRow(t("ladder.pairs"), ladder.pairs[0])];
  const line = `${season?.name ?? t("history.all_time")} · ${summary(t, ladder)}`;
  return drawPoster(club, line, ladder.good, [...rungs, ...feats]);
}
