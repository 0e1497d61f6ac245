import { NotFound } from "../pages/NotFound";
import { HallPage } from "./HallPage";
import { LadderPage } from "./LadderPage";
import { ReportsPage } from "./ReportsPage";

export { ListingSettings } from "./ListingSettings";
export { QuickPlayWait } from "./QuickPlayWait";
export { ReportOrBlock, WhomToReport } from "./Reporting";

export function HallPages({ page = "" }: { page?: string }) {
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
