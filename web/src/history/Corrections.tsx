// What an owner or admin can put right in the record. Each change can be undone.
import { useState } from "preact/hooks";
import type { GameResult, History } from "../generated/api";
import { useTranslator } from "../i18n";
import type { Command } from "../net/types";
import { Button } from "../ui/Button";
import { Select } from "../ui/Select";

type Correct = (command: Command) => Promise<void> | undefined;

interface MergeProps {
  history: History;
  correct: Correct;
}

export function MergeInto({ name, history, correct }: MergeProps & { name: string }) {
  const t = useTranslator();
  const [into, setInto] = useState<string | null>(null);
  const personOf = (known: string | null) => history.people.find((each) => each.name === known);
  const others = history.all_time.players.filter((each) => !each.bot && each.name !== name);
  const [own, other] = [personOf(name), personOf(into)];
  if (!own || others.length === 0) {
    return null;
  }
  return (
    <>
      <Select<string | null>
        label={t("record.same_as")}
        value={into}
        choices={[null, ...others.map((each) => each.name)]}
        name={(each) => each ?? t("app.none")}
        onChange={setInto}
      />
      {other && (
        <Button onClick={() => correct({ type: "merge", person: own.person, into: other.person })}>
          {t("record.merge", { name, other: other.name })}
        </Button>
      )}
    </>
  );
}

export function Merges({ history, correct }: MergeProps) {
  const t = useTranslator();
  if (history.merged.length === 0) {
    return null;
  }
  return (
    <ul class="people">
      {history.merged.map(({ person, name, into }) => (
        <li key={person}>
          <small class="member">{t("record.merged", { name, other: into })}</small>
          <Button look="chip" onClick={() => correct({ type: "merge", person })}>
            {t("record.undo")}
          </Button>
        </li>
      ))}
    </ul>
  );
}

export function VoidButton({ game, correct }: { game: GameResult; correct: Correct }) {
  const t = useTranslator();
  const toggle = () => correct({ type: "void", game: game.number ?? 0, void: !game.void });
  return (
    <Button look="chip" onClick={toggle}>
      {t(game.void ? "record.undo" : "record.make_void")}
    </Button>
  );
}
