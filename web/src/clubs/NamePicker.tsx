import { useState } from "preact/hooks";
import { useTranslator } from "../i18n";
import { Button } from "../ui/Button";

const MOST_SHOWN = 40;
const SEARCH_FROM = 16;

interface NamePickerProps<Player> {
  /** In the order to show them. Those past the first forty are found by typing. */
  players: Player[];
  onPick(player: Player): unknown;
  isPicked?(player: Player): boolean;
  /** With this, a name that nobody has can be typed and added. */
  onAdd?(name: string): Promise<unknown>;
}

export function folded(name: string): string {
  return name.normalize("NFKC").trim().toLowerCase();
}

export function NamePicker<Player extends { id: string; name: string }>(
  props: NamePickerProps<Player>,
) {
  const { players, onPick, isPicked, onAdd } = props;
  const t = useTranslator();
  const [typed, setTyped] = useState("");
  const found = players.filter(({ name }) => folded(name).includes(folded(typed)));
  const isNew = folded(typed) !== "" && !found.some(({ name }) => folded(name) === folded(typed));
  const label = t(onAdd ? "club.find_or_add" : "club.find");

  function pick(player: Player) {
    setTyped("");
    return onPick(player);
  }

  return (
    <div class="name-picker">
      {(onAdd || players.length >= SEARCH_FROM) && (
        <input
          value={typed}
          aria-label={label}
          placeholder={label}
          autocomplete="off"
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
      )}
      <div class="chips">
        {found.slice(0, MOST_SHOWN).map((player) => (
          <Button
            key={player.id}
            look="chip"
            pressed={isPicked?.(player)}
            onClick={() => pick(player)}
          >
            <bdi>{player.name}</bdi>
          </Button>
        ))}
        {onAdd && isNew && (
          <Button look="chip" icon="plus" onClick={() => onAdd(typed).then(() => setTyped(""))}>
            {t("club.add_name", { name: typed.trim() })}
          </Button>
        )}
      </div>
      {found.length > MOST_SHOWN && (
        <p class="hint">{t("club.more_names", { count: found.length - MOST_SHOWN })}</p>
      )}
    </div>
  );
}
