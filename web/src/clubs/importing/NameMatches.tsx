import { useState } from "preact/hooks";
import { Icon } from "../../art/Icon";
import type { SheetName } from "../../generated/api";
import { useTranslator } from "../../i18n";
import { Button } from "../../ui/Button";
import { Sheet } from "../../ui/Sheet";
import { NamePicker } from "../NamePicker";
import { activePlayers, byName, useClub } from "../session";

/** By a name in the file: the player that it stands for, or null for a new one. */
export type Matches = Map<string, string | null>;

interface NameMatchesProps {
  names: SheetName[];
  matches: Matches;
  onChange(matches: Matches): void;
}

export function NameMatches({ names, matches, onChange }: NameMatchesProps) {
  const t = useTranslator();
  const { club, nameOf } = useClub();
  const [opened, setOpened] = useState<SheetName | null>(null);
  const playerFor = ({ name, player }: SheetName) => {
    return matches.has(name) ? matches.get(name) : player;
  };
  // Those that need a decision come first.
  const ordered = [
    ...names.filter(({ player }) => !player),
    ...names.filter(({ player }) => player),
  ];

  function match({ name }: SheetName, player: string | null) {
    onChange(new Map(matches).set(name, player));
    setOpened(null);
  }

  return (
    <section class="panel">
      <h2>{t("club.import.names")}</h2>
      <p class="hint">{t("club.import.names.about")}</p>
      <div>
        {ordered.map((each) => {
          const player = playerFor(each);
          return (
            <Button key={each.name} look="row" onClick={() => setOpened(each)}>
              <Icon name={player ? "check" : "plus"} />
              <span class="way">
                <bdi>{each.name}</bdi>
                <small>
                  {t("profile.room.games", { count: each.games })} ·{" "}
                  {player ? t("club.import.is", { name: nameOf(player) }) : t("club.import.new")}
                </small>
              </span>
            </Button>
          );
        })}
      </div>
      {opened && (
        <Sheet title={t("club.import.who", { name: opened.name })} onClose={() => setOpened(null)}>
          <NamePicker
            players={byName(t, activePlayers(club))}
            isPicked={({ id }) => id === playerFor(opened)}
            onPick={({ id }) => match(opened, id)}
          />
          <Button icon="plus" onClick={() => match(opened, null)}>
            {t("club.import.new")}
          </Button>
        </Sheet>
      )}
    </section>
  );
}
