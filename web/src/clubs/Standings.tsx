import { useState } from "preact/hooks";
import type { Season, SeasonLadder } from "../generated/api";
import { Recap } from "../history/GroupRecord";
import { summary } from "../history/recap";
import { useTranslator } from "../i18n";
import { CareerView, Highlights, LadderTable } from "../ladder";
import { Button } from "../ui/Button";
import { useChange, useStateFor } from "../ui/hooks";
import { RequestState, useRequest } from "../ui/Request";
import { Select } from "../ui/Select";
import { Sheet } from "../ui/Sheet";
import type { ClubApi } from "./api";
import { drawSeasonRecap } from "./recap";
import { dayName } from "./session";

const ALL_TIME = "all";
const FIRST_SHOWN = 30;

interface StandingsProps {
  api: ClubApi;
  you?: string;
  /** The ladder is loaded again whenever this changes. */
  revision?: number;
}

/** A season's ladder, for members and for anyone with the read-only link. */
export function Standings({ api, you, revision }: StandingsProps) {
  const t = useTranslator();
  const [wanted, setWanted] = useState("current");
  const request = useRequest(() => api.ladder(wanted), [api]);
  useChange(`${wanted} ${revision}`, request.reload);
  const standings = request.value;
  if (!standings) {
    return <RequestState request={request}>{t("club.ladder.working")}</RequestState>;
  }
  const { season, seasons } = standings;
  const nameOfSeason = (id: string) => {
    return seasons.find((each) => each.id === id)?.name ?? t("history.all_time");
  };
  return (
    <>
      {seasons.length > 0 && (
        <Select
          label={t("club.season")}
          value={wanted === "current" ? (season?.id ?? ALL_TIME) : wanted}
          choices={[...seasons.map(({ id }) => id), ALL_TIME]}
          name={nameOfSeason}
          onChange={setWanted}
        />
      )}
      <RequestState request={request} />
      <SeasonView key={season?.id} api={api} standings={standings} you={you} />
    </>
  );
}

export function SeasonDays({ season }: { season: Season }) {
  const t = useTranslator();
  return <small>{`${dayName(t, season.first_day)} – ${dayName(t, season.last_day)}`}</small>;
}

function SeasonView({ api, standings, you }: StandingsProps & { standings: SeasonLadder }) {
  const t = useTranslator();
  const { season, ladder, names } = standings;
  const [opened, setOpened] = useState<string | null>(null);
  const [showsAll, setShowsAll] = useState(false);
  const [recap, setRecap] = useStateFor<Blob | null>(t.language, null);
  const nameOf = (player: string) => names[player] ?? "?";
  const rungs = ladder.rungs.filter((rung, place) => {
    return showsAll || place < FIRST_SHOWN || rung.player === you;
  });
  return (
    <>
      <p class="season-summary">
        {season && <SeasonDays season={season} />}
        {ladder.good.of > 0 ? summary(t, ladder) : t("ladder.empty")}
      </p>
      {ladder.good.of > 0 && (
        <>
          <section class="panel ladder-panel" aria-label={t("club.tab.ladder")}>
            <LadderTable rungs={rungs} nameOf={nameOf} you={you} onOpen={setOpened} />
            {rungs.length < ladder.rungs.length && (
              <Button look="quiet" onClick={() => setShowsAll(true)}>
                {t("club.show_all", { count: ladder.rungs.length })}
              </Button>
            )}
          </section>
          <p class="hint">
            {t("history.rating.about")} {t("ladder.about")}
          </p>
          <Highlights ladder={ladder} nameOf={nameOf} />
          <Button onClick={async () => setRecap(await drawSeasonRecap(t, standings))}>
            {t("history.recap")}
          </Button>
          {recap && <Recap picture={recap} />}
        </>
      )}
      {opened && (
        <Sheet title={nameOf(opened)} onClose={() => setOpened(null)}>
          <PlayerCareer api={api} player={opened} season={season?.id ?? ALL_TIME} />
        </Sheet>
      )}
    </>
  );
}

export function PlayerCareer({
  api,
  player,
  season,
}: {
  api: ClubApi;
  player: string;
  season: string;
}) {
  const request = useRequest(() => api.career(player, season), [api, player, season]);
  if (!request.value) {
    return <RequestState request={request} />;
  }
  const { career, names } = request.value;
  return <CareerView career={career} nameOf={(id) => names[id] ?? "?"} />;
}
