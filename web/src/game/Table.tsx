import { Icon, type IconName } from "../art/Icon";
import { useTranslator } from "../i18n";
import { useGame } from "../room/session";
import { Bubbles } from "../talk/Bubbles";
import { discussionOf } from "../talk/discussion";
import { MARK_ICONS, useNotes } from "../talk/notes";
import { useWideScreen } from "../ui/hooks";
import { initialsOf, shortNames } from "./names";
import { proposalsOf } from "./proposals";
import { seatTokensOf } from "./SeatTokens";
import { Track } from "./Track";
import type { SeatPicker } from "./useSeatPicker";
import { useTableShape } from "./useTableShape";

interface TableProps {
  picker: SeatPicker | null;
  onOpenSeat(seat: number): void;
}

export function Table({ picker, onOpenSeat }: TableProps) {
  const { game, names, isShared } = useGame();
  // One's own seat is at the bottom; a device that is passed round keeps the table still.
  const bottom = isShared ? 0 : (game.seat ?? 0);
  const initials = initialsOf(names);
  const space = useTableShape();
  // A wide screen's table is always round, and has two lines for each name.
  const shownNames = useWideScreen() ? shortNames(names) : names;

  return (
    <div ref={space} class={`table-space seats-${names.length}`}>
      <div class="table">
        <div class="table-top">
          <Track />
        </div>
        {shownNames.map((name, seat) => (
          <SeatAtTable
            key={`${seat} ${name}`}
            seat={seat}
            name={name}
            place={placeOf((seat - bottom + names.length) % names.length, names.length)}
            monogram={initials?.[seat] ?? String(seat + 1)}
            picker={picker}
            onOpen={() => onOpenSeat(seat)}
          />
        ))}
      </div>
      <Bubbles />
    </div>
  );
}

/** Where the nth seat is, clockwise from the bottom: at a round table, and at a long one. */
function placeOf(nth: number, seats: number): Record<string, string> {
  const angle = (2 * Math.PI * nth) / seats;
  // Up the left side, and down the right.
  const onLeft = Math.ceil(seats / 2);
  const row = nth < onLeft ? onLeft - nth : nth - onLeft + 1;
  return {
    "--x": (-Math.sin(angle)).toFixed(3),
    "--y": Math.cos(angle).toFixed(3),
    "--column": nth < onLeft ? "1" : "2",
    // The first row is the track's.
    "--row": String(row + 1),
  };
}

interface SeatProps {
  seat: number;
  name: string;
  place: Record<string, string>;
  monogram: string;
  picker: SeatPicker | null;
  onOpen(): void;
}

interface Badge {
  kind: string;
  icon: IconName;
  label: string;
}

function SeatAtTable({ seat, name, place, monogram, picker, onOpen }: SeatProps) {
  const t = useTranslator();
  const { game, names } = useGame();
  const badges = useBadges(seat, picker);
  const tokens = seatTokensOf(t, game, seat);
  const isYou = seat === game.seat;
  const shown = [...badges, ...tokens].map(({ label }) => label);
  // Voice control goes by the words on the screen, which may be a shortened name.
  const fullName = name !== names[seat] && names[seat];
  const label = [name, fullName, isYou && t("people.you"), ...shown];

  return (
    <button
      type="button"
      class={["seat", isYou ? "you" : "", ...badges.map(({ kind }) => `is-${kind}`)].join(" ")}
      style={place}
      data-seat={seat}
      aria-label={label.filter(Boolean).join(", ")}
      aria-pressed={picker?.picked.includes(seat)}
      disabled={picker !== null && !picker.pickable.includes(seat)}
      onClick={() => (picker ? picker.toggle(seat) : onOpen())}
    >
      <span class="medallion">
        <span class="monogram" data-monogram={monogram} />
        {badges.map(({ kind, icon }) => (
          <span key={kind} class={`badge ${kind}`}>
            <Icon name={icon} />
          </span>
        ))}
      </span>
      <bdi class="seat-name">{name}</bdi>
      {tokens.length > 0 && (
        <span class="seat-tokens">
          {tokens.map(({ art, label }, nth) => (
            <span key={nth} title={label}>
              {art}
            </span>
          ))}
        </span>
      )}
    </button>
  );
}

/** All that the table shows about a seat, each as a shape and as words. */
function useBadges(seat: number, picker: SeatPicker | null): Badge[] {
  const t = useTranslator();
  const { room, game, match } = useGame();
  const { notes } = useNotes();
  const { member, bot } = match.seats[seat] ?? {};
  const proposing = game.phase === "propose";
  const { suggested, stances, lastSpeaker } = discussionOf(game);
  const stance = stances.get(seat);
  const forming = picker?.picked ?? match.draft?.team ?? suggested ?? [];
  const holds = (kind: string) => game.tokens.some((one) => one.kind === kind && one.seat === seat);
  // The last votes stay beside the seats until the next proposal or the quest's result.
  const last = proposalsOf(game.history, game.deck.length).at(-1);
  const approved = last?.ended ? undefined : last?.votes[seat];
  const awaited = (game.phase === "quest" ? room.late : game.waiting).includes(seat);
  const away = !bot && room.away.includes(member ?? -1);
  const mark = notes[seat]?.mark;

  const badges: (Badge | false | undefined)[] = [
    game.leader === seat && { kind: "leader", icon: "crown", label: t("term.leader") },
    (proposing ? forming : game.team).includes(seat) && {
      kind: "team",
      icon: "shield",
      label: t("table.on_team"),
    },
    !proposing &&
      picker?.picked.includes(seat) && { kind: "target", icon: "target", label: t("table.picked") },
    holds("lady") && !holds("dagger") && { kind: "lady", icon: "lady", label: t("option.lady") },
    holds("dagger") && { kind: "dagger", icon: "dagger", label: t("table.dagger") },
    approved === true && { kind: "approve", icon: "check", label: t("term.approve") },
    approved === false && { kind: "reject", icon: "cross", label: t("term.reject") },
    awaited &&
      approved === undefined && { kind: "awaited", icon: "hourglass", label: t("table.awaited") },
    stance && { kind: "speech", icon: stance, label: t(`chat.said.${stance}`) },
    !stance && seat === lastSpeaker && { kind: "speech", icon: "chat", label: t("chat.said.last") },
    Boolean(bot) && { kind: "bot", icon: "bot", label: t("table.bot") },
    away && { kind: "away", icon: "away", label: t("people.away") },
    mark && { kind: `mark-${mark}`, icon: MARK_ICONS[mark], label: t(`notes.${mark}`) },
  ];
  return badges.filter((badge) => badge !== false && badge !== undefined);
}
