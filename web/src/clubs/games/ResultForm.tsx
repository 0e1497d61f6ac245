import { useMemo, useState } from "preact/hooks";
import { Emblem } from "../../art/Emblem";
import { Icon } from "../../art/Icon";
import { go } from "../../device/route";
import { stored } from "../../device/storage";
import type { EnteredGame, ListedResult, Role } from "../../generated/api";
import { BASE_ROLES, EVIL_COUNT, MIN_PLAYERS, ROLES, SIDE_OF } from "../../generated/constants";
import { useTranslator } from "../../i18n";
import { BOXED_SPECIALS, RolePicker, withToggled } from "../../lobby/RolePicker";
import { Button } from "../../ui/Button";
import { toast } from "../../ui/Toasts";
import { ownTable } from "../following";
import { folded, NamePicker } from "../NamePicker";
import { boxRoles } from "../part";
import { activePlayers, byName, useClub } from "../session";
import { type Ending, EndingPicker, MoreOfEnding } from "./EndingPicker";
import {
  mayBeMistaken,
  nextEmpty,
  placesFor,
  redealt,
  type Slot,
  slotsOf,
  specialRoles,
  withPlayer,
} from "./lineup";
import { playerName, roleName } from "./words";

const ADDED_ROLES = ROLES.filter((role) => !BASE_ROLES.includes(role));
const SIZES = Object.keys(EVIL_COUNT).map(Number);

/** Those of the last game that this device entered, who are likely to play the next. */
function lastPlayers(club: string) {
  return stored<string[]>(`club.${club}.last-players`, []);
}

export function NewResult() {
  const t = useTranslator();
  const { club, night, send } = useClub();
  const last = lastPlayers(club.id);
  const table = ownTable(night)?.players.length ?? 0;
  const players = [table, last.value.length].find((size) => SIZES.includes(size)) ?? MIN_PLAYERS;

  async function save(game: EnteredGame, slots: Slot[]) {
    await send({ type: "enter_result", game });
    boxRoles.set(specialRoles(slots));
    last.set(slots.flatMap(({ player }) => player ?? []));
    toast((t) => t("club.entered"));
    go(`/c/${club.id}/games`, { replace: true });
  }

  const draft = { players, slots: redealt([], boxRoles.value, players), day: club.today };
  return (
    <>
      <h2 class="visually-hidden">{t("club.enter")}</h2>
      <ResultForm draft={draft} onSave={save} />
    </>
  );
}

export function CorrectionForm({ result, onDone }: { result: ListedResult; onDone(): void }) {
  const { club, send } = useClub();
  const { id, game, day } = result;
  const merged = (player: Slot["player"]) => {
    return club.players.find(({ id }) => id === player)?.merged_into ?? player;
  };
  const slots = slotsOf(game).map((slot) => ({ ...slot, player: merged(slot.player) }));
  const missed = game.winner === "good" && game.target !== null ? slots[game.target] : undefined;
  const draft = {
    players: slots.length,
    slots,
    ending: { winner: game.winner, reason: game.reason },
    target: missed?.player ?? undefined,
    day: day ?? "",
  };
  const save = (game: EnteredGame) =>
    send({ type: "correct_result", result: id, game }).then(onDone);
  return <ResultForm draft={draft} onSave={save} />;
}

export interface Draft {
  players: number;
  slots: Slot[];
  ending?: Ending;
  /** The player whom the dagger named by mistake. */
  target?: string;
  day: string;
}

interface ResultFormProps {
  draft: Draft;
  onSave(game: EnteredGame, slots: Slot[]): Promise<void>;
}

/** A tap for each player, one for the ending, and one to save. */
function ResultForm({ draft: first, onSave }: ResultFormProps) {
  const t = useTranslator();
  const [draft, setDraft] = useState(first);
  const change = (part: Partial<Draft>) => setDraft((now) => ({ ...now, ...part }));
  const { players, slots, ending, target, day } = draft;
  const fits = slots.length === players;
  const missing = slots.filter(({ player }) => player === undefined).length;

  function save() {
    const seats = slots.map(({ role, side, player }) => ({ role, side, player: player ?? null }));
    const seat = slots.findIndex((slot) => slot.player === target && mayBeMistaken(slot));
    const more = { target: target && seat >= 0 ? seat : null, day: day || null };
    return ending && onSave({ seats, ...ending, ...more }, slots);
  }

  let action = t("club.save");
  if (missing > 0) {
    action = t("club.enter.missing", { count: missing });
  } else if (!ending) {
    action = t("club.enter.ending");
  }
  return (
    <div class="result-form">
      <DeckChoice draft={draft} onChange={change} />
      {fits && (
        <>
          <Seats key={`${players} ${specialRoles(slots)}`} slots={slots} onChange={change} />
          <EndingPicker draft={draft} onChange={change} />
          <MoreOfEnding draft={draft} onChange={change} />
          <Button look="primary" disabled={missing > 0 || !ending} onClick={save}>
            {action}
          </Button>
        </>
      )}
    </div>
  );
}

export interface PartProps {
  draft: Draft;
  onChange(part: Partial<Draft>): void;
}

function DeckChoice({ draft: { players, slots }, onChange }: PartProps) {
  const t = useTranslator();
  const special = specialRoles(slots);
  const deal = (roles: Role[], players: number) => {
    onChange({ players, slots: redealt(slots, roles, players) });
  };
  const toggle = (role: Role) => deal(withToggled(special, role), players);
  const overfull = (["good", "evil"] as const).flatMap((side) => {
    const chosen = special.filter((role) => SIDE_OF[role] === side).length;
    const places = placesFor(side, players);
    return chosen > places ? t(`error.too_many_${side}`, { players, places, chosen }) : [];
  });
  return (
    <section class="deck-choice">
      <fieldset class="who">
        <legend>{t("club.enter.players")}</legend>
        <div class="table-sizes">
          {SIZES.map((size) => (
            <Button key={size} pressed={size === players} onClick={() => deal(special, size)}>
              {String(size)}
            </Button>
          ))}
        </div>
      </fieldset>
      <details>
        <summary>{t("deck.title")}</summary>
        <RolePicker offered={BOXED_SPECIALS} chosen={special} onToggle={toggle} />
        <details>
          <summary>{t("club.enter.more_roles")}</summary>
          <RolePicker offered={ADDED_ROLES} chosen={special} onToggle={toggle} />
        </details>
      </details>
      {overfull.map((words) => (
        <p key={words} class="callout problem" role="alert">
          {words}
        </p>
      ))}
    </section>
  );
}

function Seats({ slots, onChange }: { slots: Slot[] } & Pick<PartProps, "onChange">) {
  const t = useTranslator();
  const { api, nameOf, send } = useClub();
  const [active, setActive] = useState(nextEmpty(slots, 0));
  const candidates = useCandidates(slots);
  const activeSlot = active === undefined ? undefined : slots[active];

  function seat(player: string) {
    // With no seat picked, a tap on a seated name takes it out again.
    const at = active ?? slots.findIndex((slot) => slot.player === player);
    if (at >= 0) {
      const changed = withPlayer(slots, at, player);
      onChange({ slots: changed });
      setActive(nextEmpty(changed, at));
    }
  }

  async function add(name: string) {
    await send({ type: "add_player", name });
    const { players } = await api.club();
    const added = players.find((player) => folded(player.name) === folded(name));
    return added && seat(added.id);
  }

  return (
    <>
      <div class="slots">
        {slots.map((slot, index) => (
          <Button key={index} pressed={index === active} onClick={() => setActive(index)}>
            {slot.role ? <Emblem of={slot.role} side={slot.side} /> : <Icon name={slot.side} />}
            <span>
              <small>{roleName(t, slot)}</small>
              <bdi>{slot.player === undefined ? "…" : playerName(t, slot, nameOf)}</bdi>
            </span>
          </Button>
        ))}
      </div>
      <p class="entry-prompt" role="status">
        {activeSlot
          ? t("club.enter.who", { role: roleName(t, activeSlot) })
          : t("club.enter.change")}
      </p>
      <NamePicker
        players={candidates}
        isPicked={({ id }) => slots.some(({ player }) => player === id)}
        onPick={({ id }) => seat(id)}
        onAdd={add}
      />
    </>
  );
}

/** The likeliest players first. The order is fixed, so that no name moves under a finger. */
function useCandidates(slots: Slot[]) {
  const t = useTranslator();
  const { club, night } = useClub();
  const [groups] = useState(() => {
    const ids = (players: { id: string }[]) => players.map(({ id }) => id);
    return [
      slots.map(({ player }) => player),
      ids(ownTable(night)?.players ?? []),
      lastPlayers(club.id).value,
      ids([...night.waiting, ...night.tables.flatMap(({ players }) => players)]),
      ids(club.players.filter(({ rank }) => rank)),
    ];
  });
  return useMemo(() => {
    const all = byName(t, activePlayers(club));
    const grouped = groups.flatMap((group) => all.filter(({ id }) => group.includes(id)));
    return [...new Set([...grouped, ...all])];
  }, [club, t.language]);
}
