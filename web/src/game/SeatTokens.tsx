import type { ComponentChildren } from "preact";
import { Emblem } from "../art/Emblem";
import { Icon, type IconName } from "../art/Icon";
import type { View } from "../generated/api";
import type { Translator } from "../i18n";
import { cardIn, iconOf } from "./cards";
import { isPassedToken, isPlotCard } from "./pieces";
import type { CardEffect } from "./proposals";

export const EFFECT_ICONS: Record<CardEffect, IconName> = {
  excalibur: "sword",
  flipped: "swap",
  face_up: "card",
  ambushed: "eye",
  trapped: "minus",
  watched: "lock",
};

export interface SeatToken {
  art: ComponentChildren;
  label: string;
}

/** What the add-ons have laid in front of a seat, each as a picture and as words. */
export function seatTokensOf(t: Translator, game: View, seat: number): SeatToken[] {
  // A token that is being used has a badge too, which would show it twice.
  const badges = game.badges.filter(({ kind }) => !isPassedToken(kind));
  const own = [...badges, ...game.tokens].filter((token) => token.seat === seat);
  return own.flatMap(({ kind }): SeatToken | [] => {
    if (isPlotCard(kind)) {
      return { art: <Emblem of={kind} />, label: t(`plot.${kind}`) };
    }
    if (isPassedToken(kind)) {
      return { art: <Emblem of={kind} />, label: t(`option.${kind}`) };
    }
    switch (kind) {
      case "watch":
        return { art: <Emblem of={kind} />, label: t("effect.watched") };
      case "excalibur":
        return { art: <Emblem of={kind} />, label: t("effect.excalibur") };
      case "revealer":
        return { art: <Emblem of={kind} />, label: t("role.revealer") };
      case "evil":
        return disc("evil", t("side.evil"), "fail");
      case "face_up":
        return faceUp(t, game, seat);
      case "flipped":
      case "ambushed":
        return disc(EFFECT_ICONS[kind], t(`effect.${kind}`));
      default:
        return [];
    }
  });
}

function faceUp(t: Translator, game: View, seat: number): SeatToken {
  const shown = game.history.filter((event) => event.type === "card_shown");
  const card = shown.find((each) => each.seat === seat && each.quest === game.quest);
  if (!card) {
    return disc(EFFECT_ICONS.face_up, t("effect.face_up"));
  }
  const result = card.success ? "success" : "fail";
  const label = t.list([t("effect.face_up"), t(`term.${cardIn(card)}`)]);
  return disc(iconOf(cardIn(card)), label, result);
}

function disc(icon: IconName, label: string, look = ""): SeatToken {
  const art = (
    <span class={`disc ${look}`}>
      <Icon name={icon} />
    </span>
  );
  return { art, label };
}
