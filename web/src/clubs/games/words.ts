import { reasonOf } from "../../game/story";
import type { GameResult } from "../../generated/api";
import type { Translator } from "../../i18n";
import type { NameOf } from "../../ladder/scores";
import type { Slot } from "./lineup";

export function endingName(t: Translator, { winner, reason, roles, target }: GameResult): string {
  const won = t(`ending.${winner}`);
  return reason ? `${won} ${t(reasonOf({ winner, reason }, roles[target ?? -1]))}` : won;
}

export function roleName(t: Translator, { role, side }: Slot): string {
  return role ? t(`role.${role}.short`) : t(`side.${side}`);
}

export function playerName(t: Translator, { player }: Slot, nameOf: NameOf): string {
  return player ? nameOf(player) : t("table.bot");
}
