import { useTranslator } from "../i18n";
import { Rules } from "../learn/Rules";
import { Plain } from "./Plain";

export function RulesPage() {
  const t = useTranslator();
  return (
    <Plain title={t("rules.title")}>
      <Rules />
    </Plain>
  );
}
