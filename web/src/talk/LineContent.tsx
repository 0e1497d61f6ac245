import { Icon } from "../art/Icon";
import { useObservable } from "../device/observable";
import { secondTranslator, type Translator, useTranslator } from "../i18n";
import { WholeNames } from "../ui/WholeNames";
import { joined, type LineText } from "./lines";

interface LineContentProps {
  name: string;
  text(t: Translator): LineText;
  isTyped: boolean;
  /** Whether a tap on the line shows what its reason points at. */
  isCited?: boolean;
  /** Whether a tap on the line corrects how it was heard. */
  isCorrectable?: boolean;
}

/** Who spoke, what they said, and how it was heard if it was typed. */
export function LineContent({ name, text, isTyped, isCited, isCorrectable }: LineContentProps) {
  const t = useTranslator();
  const second = useObservable(secondTranslator);
  const { main, reason, heard } = text(t);
  const translated = second && second.language !== t.language ? text(second) : null;
  return (
    <>
      <bdi class="speaker">{name}</bdi>{" "}
      {isTyped ? <bdi class="typed">{main}</bdi> : <WholeNames text={main} />}{" "}
      {reason && (
        <span class={isCited ? "reason cites" : "reason"}>
          <WholeNames text={reason} />
        </span>
      )}
      {(heard || isCorrectable) && (
        <small class="heard">
          <WholeNames
            text={heard ? t("chat.heard", { phrases: heard }) : t("chat.heard.nothing")}
          />
          {isCorrectable && <Icon name="pencil" />}
        </small>
      )}
      {second && translated && (
        <span class="second-language" lang={second.language}>
          {isTyped ? translated.heard : joined(second, translated)}
        </span>
      )}
    </>
  );
}
