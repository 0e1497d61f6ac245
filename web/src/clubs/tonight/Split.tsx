import { useStored } from "../../device/storage";
import { MIN_PLAYERS } from "../../generated/constants";
import { useTranslator } from "../../i18n";
import { Button } from "../../ui/Button";
import { useStateFor } from "../../ui/hooks";
import { Select } from "../../ui/Select";
import { Switch } from "../../ui/Switch";
import { useClub } from "../session";

/** One tap makes the tables. The device remembers how its club likes them made. */
export function Split() {
  const t = useTranslator();
  const { club, night, send } = useClub();
  const { round, table_counts: counts, usual_table_count: usual } = night;
  const [balanced, setBalanced] = useStored(`club.${club.id}.balanced`, false);
  const [withBox, setWithBox] = useStored(`club.${club.id}.with-box`, false);
  const [tables, setTables] = useStateFor(counts.join(), usual);
  const count = tables ?? 0;
  const split = () => send({ type: "split", round, balanced, tables, with_box: withBox });
  const isAnyRunning = night.tables.some((table) => table.is_running);

  return (
    <section class="panel">
      <Button key={round} look="primary" irreversible disabled={usual === null} onClick={split}>
        {usual === null
          ? t("club.split.too_few", { needed: MIN_PLAYERS })
          : t(round === 0 ? "club.split" : "club.split.again", { count })}
      </Button>
      {isAnyRunning && <p class="hint">{t("club.split.running")}</p>}
      <details>
        <summary>{t("club.split.how")}</summary>
        {counts.length > 1 && (
          <Select
            label={t("club.split.tables")}
            value={count}
            choices={counts}
            name={String}
            onChange={setTables}
          />
        )}
        <Switch
          label={t("club.split.balanced")}
          hint={t("club.split.balanced.hint")}
          on={balanced}
          onChange={setBalanced}
        />
        <Switch
          label={t("club.split.box")}
          hint={t("club.split.box.hint")}
          on={withBox}
          onChange={setWithBox}
        />
      </details>
    </section>
  );
}
