import { useTranslator } from "../i18n";
import { LinkButton } from "../ui/Button";
import { PageLayout } from "./PageLayout";

/** For an address that was copied wrongly from a screen. */
export function NotFound() {
  const t = useTranslator();
  return (
    <PageLayout title={t("app.name")} crest>
      <p class="callout" role="alert">
        {t("error.not_found")}
      </p>
      <LinkButton to="/">{t("app.home")}</LinkButton>
    </PageLayout>
  );
}
