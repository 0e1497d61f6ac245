import { Emblem } from "../art/Emblem";
import type { HallPlayer, HallTables, ListedTable } from "../generated/api";
import { useTranslator } from "../i18n";
import { LANGUAGE_NAMES } from "../i18n/languages";
import { Button } from "../ui/Button";

interface TableListProps {
  hall: HallTables;
  blocked: HallPlayer[];
  onEnter(table: ListedTable, watching: boolean): Promise<void>;
}

export function TableList({ hall, blocked, onEnter }: TableListProps) {
  const t = useTranslator();
  const tables = hall.tables.filter(({ host_id }) => !blocked.some(({ id }) => id === host_id));
  const open = tables.filter(({ free_seats }) => free_seats > 0);
  const others = tables.filter(({ free_seats }) => free_seats === 0);
  const unshown = hall.open - hall.tables.filter(({ free_seats }) => free_seats > 0).length;
  const cards = (some: ListedTable[]) => (
    <ul class="hall-tables">
      {some.map((table) => (
        <TableCard key={table.code} table={table} onEnter={onEnter} />
      ))}
    </ul>
  );
  return (
    <>
      <h2>{t("hall.open")}</h2>
      {open.length > 0 ? cards(open) : <p class="hint">{t("hall.open.none")}</p>}
      {unshown > 0 && <p class="hint">{t("hall.open.more", { count: unshown })}</p>}
      {others.length > 0 && (
        <>
          <h2>{t("hall.to_watch")}</h2>
          {cards(others)}
        </>
      )}
    </>
  );
}

function TableCard({ table, onEnter }: { table: ListedTable } & Pick<TableListProps, "onEnter">) {
  const t = useTranslator();
  const { people, bots, free_seats, options } = table;
  const seats = [
    t("hall.people", { count: people }),
    bots > 0 && t("hall.bots", { count: bots }),
    table.is_running ? t("hall.running") : t("hall.free", { count: free_seats }),
  ];
  const rules = Object.entries(options).flatMap(([name, value]) => {
    const key = `option.${name}`;
    return value === true && t.has(key) ? [t(key)] : [];
  });
  const traits = [
    LANGUAGE_NAMES[table.language],
    t(`hall.pace.${table.pace}`),
    table.anonymous && t("anonymous.title"),
    ...rules,
  ];
  return (
    <li class="panel hall-table">
      <h3>
        <bdi>{table.is_quick ? t("hall.quick") : table.host || t("screen.title")}</bdi>
      </h3>
      <p>{seats.filter(Boolean).join(" · ")}</p>
      <p class="hint">{traits.filter(Boolean).join(" · ")}</p>
      <ul class="hall-deck" aria-label={t("deck.title")}>
        {table.roles.map((role) => (
          <li key={role}>
            <Emblem of={role} />
            {t(`role.${role}.short`)}
          </li>
        ))}
      </ul>
      <div class="hall-actions">
        <Button icon="eye" irreversible onClick={() => onEnter(table, true)}>
          {t("hall.watch")}
        </Button>
        {free_seats > 0 && (
          <Button look="primary" irreversible onClick={() => onEnter(table, false)}>
            {t("hall.join")}
          </Button>
        )}
      </div>
    </li>
  );
}
