import { Icon, type IconName } from "../art/Icon";
import { useTranslator } from "../i18n";
import { useGame } from "../room/session";
import { MARK_ICONS, useNotes } from "../talk/notes";
import { holdingsOf } from "./Holdings";
import { proposalsOf } from "./proposals";
import { initialsOf } from "./story";
import { Track } from "./Track";
import type { Choice } from "./useChoice";

interface TableProps {
  choice: Choice | null;
  onOpenSeat(seat: number): void;
}

export function Table({ choice, onOpenSeat }: TableProps) {
  const { game, names, passedRound } = useGame();
  // One's own seat is at the bottom; a device that is passed round keeps the table still.
  const bottom = passedRound ? 0 : (game.seat ?? 0);
  const initials = initialsOf(names);

  return (
    <div class={`table-space seats-${names.length}`}>
      <div class="table">
        <div class="table-top">
          <Track />
        </div>
        {names.map((name, seat) => (
          <SeatAtTable
            key={`${seat} ${name}`}
            seat={seat}
            turn={(seat - bottom) / names.length}
            monogram={initials?.[seat] ?? String(seat + 1)}
            choice={choice}
            onOpen={() => onOpenSeat(seat)}
          />
        ))}
      </div>
    </div>
  );
}

interface SeatProps {
  seat: number;
  /** How far round the table it is, clockwise from the bottom, as a fraction. */
  turn: number;
  monogram: string;
  choice: Choice | null;
  onOpen(): void;
}

interface Badge {
  kind: string;
  icon: IconName;
  label: string;
}

function SeatAtTable({ seat, turn, monogram, choice, onOpen }: SeatProps) {
  const t = useTranslator();
  const { game, names } = useGame();
  const badges = useBadges(seat, choice);
  const holdings = holdingsOf(t, game, seat);
  const angle = 2 * Math.PI * turn;
  const place = { "--x": (-Math.sin(angle)).toFixed(3), "--y": Math.cos(angle).toFixed(3) };
  const isYou = seat === game.seat;
  const shown = [...badges, ...holdings].map(({ label }) => label);
  const label = [names[seat], isYou && t("people.you"), ...shown];

  return (
    <button
      type="button"
      class={["seat", isYou ? "you" : "", ...badges.map(({ kind }) => `is-${kind}`)].join(" ")}
      style={place}
      data-seat={seat}
      aria-label={label.filter(Boolean).join(", ")}
      aria-pressed={choice?.picked.includes(seat)}
      disabled={choice !== null && !choice.pickable.includes(seat)}
      onClick={() => (choice ? choice.toggle(seat) : onOpen())}
    >
      <span class="medallion">
        <span class="monogram" data-monogram={monogram} />
        {badges.map(({ kind, icon }) => (
          <span key={kind} class={`badge ${kind}`}>
            <Icon name={icon} />
          </span>
        ))}
      </span>
      <bdi class="seat-name">{names[seat]}</bdi>
      {holdings.length > 0 && (
        <span class="holdings">
          {holdings.map(({ art, label }, place) => (
            <span key={place} title={label}>
              {art}
            </span>
          ))}
        </span>
      )}
    </button>
  );
}

/** All that the table shows about a seat, each as a shape and as words. */
function useBadges(seat: number, choice: Choice | null): Badge[] {
  const t = useTranslator();
  const { room, game, match } = useGame();
  const { notes } = useNotes();
  const { member, bot } = match.seats[seat] ?? {};
  const proposing = game.phase === "propose";
  const forming = choice?.picked ?? match.draft?.team ?? [];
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
      choice?.picked.includes(seat) && { kind: "target", icon: "target", label: t("table.picked") },
    holds("lady") && !holds("dagger") && { kind: "lady", icon: "lady", label: t("option.lady") },
    holds("dagger") && { kind: "dagger", icon: "dagger", label: t("table.dagger") },
    approved === true && { kind: "approve", icon: "check", label: t("term.approve") },
    approved === false && { kind: "reject", icon: "cross", label: t("term.reject") },
    awaited &&
      approved === undefined && { kind: "awaited", icon: "hourglass", label: t("table.awaited") },
    Boolean(bot) && { kind: "bot", icon: "bot", label: t("table.bot") },
    away && { kind: "away", icon: "away", label: t("people.away") },
    mark && { kind: `mark-${mark}`, icon: MARK_ICONS[mark], label: t(`notes.${mark}`) },
  ];
  return badges.filter((badge) => badge !== false && badge !== undefined);
}
