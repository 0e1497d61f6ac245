import { useState } from "preact/hooks";
import type { Season } from "../../generated/api";
import { useTranslator } from "../../i18n";
import { Refused } from "../../net/types";
import { Button } from "../../ui/Button";
import { Sheet } from "../../ui/Sheet";
import { TextForm } from "../../ui/TextForm";
import { DayField } from "../DayField";
import { SeasonDays } from "../Standings";
import { useClub } from "../session";

const USUAL_DAYS = 91;

export function Seasons() {
  const t = useTranslator();
  const { club, isAdmin } = useClub();
  const [opened, setOpened] = useState<Season | "new" | null>(null);
  return (
    <section class="panel">
      <h2>{t("club.seasons")}</h2>
      <p class="hint">{t("club.seasons.about")}</p>
      {club.seasons.length > 0 && (
        <ul class="people">
          {club.seasons.map((season) => (
            <li key={season.id}>
              <span class="member">
                <bdi>{season.name}</bdi>
                <SeasonDays season={season} />
              </span>
              {isAdmin && (
                <Button
                  look="quiet"
                  icon="pencil"
                  label={t("club.season.edit", { name: season.name })}
                  onClick={() => setOpened(season)}
                />
              )}
            </li>
          ))}
        </ul>
      )}
      {isAdmin && (
        <Button icon="plus" onClick={() => setOpened("new")}>
          {t("club.season.new")}
        </Button>
      )}
      {opened && (
        <SeasonSheet
          season={opened === "new" ? undefined : opened}
          onClose={() => setOpened(null)}
        />
      )}
    </section>
  );
}

function SeasonSheet({ season, onClose }: { season?: Season; onClose(): void }) {
  const t = useTranslator();
  const { club, send } = useClub();
  const [first_day, setFirstDay] = useState(season?.first_day ?? club.today);
  const [last_day, setLastDay] = useState(season?.last_day ?? daysLater(club.today, USUAL_DAYS));

  async function save(name: string) {
    if (!first_day || !last_day) {
      throw new Refused("season_undated");
    }
    await send({ type: "set_season", season: season?.id, name, first_day, last_day });
    onClose();
  }

  return (
    <Sheet title={season?.name ?? t("club.season.new")} onClose={onClose}>
      <DayField label={t("club.season.first")} day={first_day} onChange={setFirstDay} />
      <DayField label={t("club.season.last")} day={last_day} onChange={setLastDay} />
      <TextForm
        kind="name"
        label={t("club.season.name")}
        initial={season?.name}
        action={t("club.save")}
        onSubmit={save}
        primary
      />
      {season && (
        <Button
          look="quiet"
          onClick={() => send({ type: "delete_season", season: season.id }).then(onClose)}
        >
          {t("club.season.delete")}
        </Button>
      )}
    </Sheet>
  );
}

function daysLater(day: string, count: number): string {
  const date = new Date(day);
  date.setUTCDate(date.getUTCDate() + count);
  return date.toISOString().slice(0, 10);
}
