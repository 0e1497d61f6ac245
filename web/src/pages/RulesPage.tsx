import { useTranslator } from "../i18n";
import { Rules } from "../rules/Rules";
import { PageLayout } from "./PageLayout";

export function RulesPage() {
  const t = useTranslator();
  return (
    <PageLayout title={t("rules.title")}>
      <Rules />
    </PageLayout>
  );
}
