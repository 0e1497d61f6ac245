import { useTranslator } from "../i18n";
import { getSite } from "../net/api";
import { NotFound } from "../pages/NotFound";
import { PageLayout } from "../pages/PageLayout";
import { RequestState, useRequest } from "../ui/Request";
import { HallPage } from "./HallPage";
import { LadderPage } from "./LadderPage";
import { ReportsPage } from "./ReportsPage";

export { ListingSettings } from "./ListingSettings";
export { QuickPlayWait } from "./QuickPlayWait";
export { ReportOrBlock, WhomToReport } from "./Reporting";

export function HallPages({ page = "" }: { page?: string }) {
  const t = useTranslator();
  const site = useRequest(getSite, []);
  if (!site.value?.hall) {
    return (
      <PageLayout title={t("home.hall")}>
        <RequestState request={site} />
        {site.value && <p class="callout">{t("error.hall_off")}</p>}
      </PageLayout>
    );
  }
  switch (page) {
    case "":
      return <HallPage />;
    case "ladder":
      return <LadderPage />;
    case "reports":
      return <ReportsPage />;
    default:
      return <NotFound />;
  }
}
