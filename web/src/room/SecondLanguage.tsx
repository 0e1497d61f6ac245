import { useEffect } from "preact/hooks";
import { useObservable } from "../device/observable";
import { stored } from "../device/storage";
import { LANGUAGES } from "../generated/constants";
import { load, secondTranslator, useTranslator } from "../i18n";
import { isLanguage, LANGUAGE_NAMES, type Language } from "../i18n/languages";
import { Select } from "../ui/Select";

const chosen = stored<Language | null>("second-language", null);

export function useSecondLanguage(screen: boolean): void {
  const language = useObservable(chosen);
  useEffect(() => {
    let wanted = true;
    if (screen && isLanguage(language)) {
      load(language).then((second) => wanted && secondTranslator.set(second));
    }
    return () => {
      wanted = false;
      secondTranslator.set(null);
    };
  }, [screen, language]);
}

export function SecondLanguagePicker() {
  const t = useTranslator();
  return (
    <Select
      label={t("screen.second_language")}
      value={useObservable(chosen)}
      choices={[null, ...LANGUAGES]}
      name={(language) => (language ? LANGUAGE_NAMES[language] : t("app.none"))}
      onChange={(language) => chosen.set(language)}
    />
  );
}
