// Who played which seat of a reviewed game, where a bot or a latecomer took one over.
import { shortNames } from "../game/names";
import type { Review, Shift, Takeover } from "../generated/api";
import type { Translator } from "../i18n";
import { botName, seatNames } from "../i18n/bots";

/** By seat, whoever was making its choices at this moment. */
export function namesAt(t: Translator, review: Review, moment: number): string[] {
  const names = shortNames(seatNames(t, review.names, review.bots));
  for (const takeover of review.takeovers.filter((each) => each.moment <= moment)) {
    names[takeover.seat] = playerName(t, review, takeover);
  }
  return names;
}

export function playerName(t: Translator, review: Review, player: Shift | Takeover): string {
  const [name = ""] = shortNames([player.name]);
  if (!player.bot) {
    return name;
  }
  const isItsOwnSeat = review.bots[player.seat] && player.name === review.names[player.seat];
  return isItsOwnSeat ? botName(t, player.name, review.names) : t("record.stand_in", { name });
}

/** For each seat that changed hands, a sentence on who played it and for how long. */
export function shiftSentences(t: Translator, review: Review): string[] {
  return namesAt(t, review, 0).flatMap((name, seat) => {
    const shifts = review.shifts
      .filter((shift) => shift.seat === seat)
      .map((shift) =>
        t("record.shift", { name: playerName(t, review, shift), count: shift.moves }),
      );
    return shifts.length > 0 ? t("record.shifts", { name, shifts: t.list(shifts) }) : [];
  });
}
