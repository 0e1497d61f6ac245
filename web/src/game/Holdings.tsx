import type { ComponentChildren } from "preact";
import { Emblem } from "../art/Emblem";
import { Icon, type IconName } from "../art/Icon";
import type { View } from "../generated/game";
import type { Translator } from "../i18n";
import { isPlotCard } from "./pieces";
import type { Touch } from "./proposals";

export const TOUCH_ICONS: Record<Touch, IconName> = {
  excalibur: "sword",
  flipped: "swap",
  face_up: "card",
  ambushed: "eye",
  trapped: "minus",
};

export interface Holding {
  art: ComponentChildren;
  label: string;
}

/** What the add-ons have laid in front of a seat, each as a picture and as words. */
export function holdingsOf(t: Translator, game: View, seat: number): Holding[] {
  const own = [...game.badges, ...game.tokens].filter((token) => token.seat === seat);
  return own.flatMap(({ kind }): Holding | [] => {
    if (isPlotCard(kind)) {
      return { art: <Emblem of={kind} />, label: t(`plot.${kind}`) };
    }
    switch (kind) {
      case "excalibur":
        return { art: <Emblem of={kind} />, label: t("touch.excalibur") };
      case "revealer":
        return { art: <Emblem of={kind} />, label: t("role.revealer") };
      case "evil":
        return disc("evil", t("side.evil"), "fail");
      case "face_up":
        return faceUp(t, game, seat);
      case "flipped":
      case "ambushed":
        return disc(TOUCH_ICONS[kind], t(`touch.${kind}`));
      default:
        return [];
    }
  });
}

function faceUp(t: Translator, game: View, seat: number): Holding {
  const shown = game.history.filter((event) => event.type === "card_shown");
  const card = shown.find((each) => each.seat === seat && each.quest === game.quest);
  if (!card) {
    return disc(TOUCH_ICONS.face_up, t("touch.face_up"));
  }
  const result = card.success ? "success" : "fail";
  const label = t.list([t("touch.face_up"), t(`term.${result}`)]);
  return disc(card.success ? "good" : "evil", label, result);
}

function disc(icon: IconName, label: string, look = ""): Holding {
  const art = (
    <span class={`disc ${look}`}>
      <Icon name={icon} />
    </span>
  );
  return { art, label };
}
