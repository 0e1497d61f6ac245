import { Icon } from "../art/Icon";
import type { Rung } from "../generated/api";
import { useTranslator } from "../i18n";
import type { NameOf } from "./scores";

interface LadderTableProps {
  rungs: Rung[];
  nameOf: NameOf;
  you?: string | null;
  onOpen?(player: string): void;
}

export function LadderTable({ rungs, nameOf, you, onOpen }: LadderTableProps) {
  return (
    <ol class="ladder">
      {rungs.map((rung) => {
        const line = <RungLine rung={rung} name={nameOf(rung.player)} />;
        return (
          <li key={rung.player} aria-current={rung.player === you}>
            {onOpen ? (
              <button type="button" class="rung" onClick={() => onOpen(rung.player)}>
                {line}
              </button>
            ) : (
              <div class="rung">{line}</div>
            )}
          </li>
        );
      })}
    </ol>
  );
}

function RungLine({ rung, name }: { rung: Rung; name: string }) {
  const t = useTranslator();
  const { place, games, rating, uncertainty, change } = rung;
  return (
    <>
      <span class="rung-place">{place ?? "–"}</span>
      <span class="member">
        <bdi>{name}</bdi>
        <small>{t("ladder.wins", { wins: games.wins, count: games.of })}</small>
      </span>
      {change ? <Change points={change} /> : null}
      {rating !== null && (
        <span class="figures">
          <b>{rating}</b>
          <small>±{uncertainty}</small>
        </span>
      )}
    </>
  );
}

function Change({ points }: { points: number }) {
  const t = useTranslator();
  const direction = points > 0 ? "up" : "down";
  const count = Math.abs(points);
  return (
    <span class={`change ${direction}`} role="img" aria-label={t(`ladder.${direction}`, { count })}>
      <Icon name={direction} />
      {count}
    </span>
  );
}
