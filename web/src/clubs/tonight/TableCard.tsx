import type { ComponentChildren } from "preact";
import { Icon } from "../../art/Icon";
import type { NamedPlayer, NightTable } from "../../generated/api";
import { useTranslator } from "../../i18n";
import { Button } from "../../ui/Button";

interface TableCardProps {
  table: NightTable;
  isOwn?: boolean;
  onPick?(player: NamedPlayer): void;
  children?: ComponentChildren;
}

export function TableCard({ table, isOwn, onPick, children }: TableCardProps) {
  const t = useTranslator();
  return (
    <section class={`panel night-table ${isOwn ? "own" : ""}`}>
      <header>
        <h2>{t(isOwn ? "club.your_table" : "club.table", { number: table.number })}</h2>
        <Quests quests={table.quests} />
        <small>{t(`club.table.${stateOf(table)}`)}</small>
      </header>
      <Names players={table.players} onPick={onPick} />
      {children}
    </section>
  );
}

export function Names({
  players,
  onPick,
}: { players: NamedPlayer[] } & Pick<TableCardProps, "onPick">) {
  return (
    <ul class={onPick ? "chips" : "night-names"}>
      {players.map((player) => (
        <li key={player.id}>
          {onPick ? (
            <Button look="chip" onClick={() => onPick(player)}>
              <bdi>{player.name}</bdi>
            </Button>
          ) : (
            <bdi>{player.name}</bdi>
          )}
        </li>
      ))}
    </ul>
  );
}

function stateOf({ with_box, is_running, quests }: NightTable) {
  if (with_box) {
    return "box";
  }
  if (is_running) {
    return "running";
  }
  return quests.length > 0 ? "finished" : "gathering";
}

function Quests({ quests }: Pick<NightTable, "quests">) {
  const t = useTranslator();
  return (
    <span class="night-quests">
      {quests.map((result, index) => {
        const isKnown = result === "success" || result === "fail";
        return isKnown ? (
          <span key={index} class={`seal ${result}`} role="img" aria-label={t(`term.${result}`)}>
            <Icon name={result === "success" ? "good" : "evil"} />
          </span>
        ) : (
          <span key={index} class="seal" />
        );
      })}
    </span>
  );
}
