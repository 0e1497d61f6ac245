import { Emblem } from "../art/Emblem";
import { Icon } from "../art/Icon";
import { type Translator, useTranslator } from "../i18n";
import { useSession } from "../room/session";
import { Bilingual } from "../ui/Bilingual";
import { emblemOfOption, SWITCHES } from "./entries";
import type { Variant } from "./VariantPicker";

/** What is switched on, for everyone to see without opening anything. */
export function AddOnsInPlay() {
  const t = useTranslator();
  const { deck, settings } = useSession().room;
  const on = SWITCHES.filter((option) => settings.options[option]);
  const hasLancelots = deck.cards.includes("good_lancelot");
  if (on.length === 0 && !hasLancelots) {
    return null;
  }
  const variant = (t: Translator) => {
    const rule = t(`variant.${settings.options.lancelot as Variant}`);
    return t("hint.named", { name: t("option.lancelot"), rule });
  };
  return (
    <ul class="cards small in-play" aria-label={t("add_ons.title")}>
      {on.map((option) => {
        const emblem = emblemOfOption(option);
        return (
          <li key={option}>
            {emblem ? <Emblem of={emblem} /> : <Icon name="book" />}
            <span>
              <Bilingual words={(t) => t(`option.${option}`)} />
            </span>
          </li>
        );
      })}
      {hasLancelots && (
        <li>
          <Emblem of={settings.options.lancelot === 3 ? "blank" : "switch"} />
          <span>
            <Bilingual words={variant} />
          </span>
        </li>
      )}
    </ul>
  );
}
