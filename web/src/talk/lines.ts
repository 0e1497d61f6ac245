import type { Line, Role } from "../generated/api";
import type { Words } from "../i18n";
import type { Phrase } from "../net/types";

export function phraseWords(phrase: Phrase, names: string[], role?: Role | null): Words {
  if (phrase === "claim") {
    return (t) => (role ? t(`claim.${role}`) : "");
  }
  return (t) => t(`phrase.${phrase}`, { names: t.list(names) });
}

/** What a line of chat says, without who said it. */
export function lineWords(line: Line): Words {
  const { name, names = [], notice, phrase, role, text } = line;
  return (t) => {
    if (notice) {
      const [other = "", carrier = ""] = names;
      const kind = notice === "seat_taken" && name === other ? "seat_moved" : notice;
      return t(`notice.${kind}`, { name: name || t("screen.title"), other, carrier });
    }
    if (phrase) {
      return phraseWords(phrase, names, role)(t);
    }
    return text ?? "";
  };
}
