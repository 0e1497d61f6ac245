import { useTranslator } from "../i18n";
import { Highlights, LadderTable } from "../ladder";
import { PageLayout } from "../pages/PageLayout";
import { RequestState, useRequest } from "../ui/Request";
import { getLadder } from "./api";

export function LadderPage() {
  const t = useTranslator();
  const request = useRequest(getLadder, []);
  const { ladder, names, you } = request.value ?? {};
  const nameOf = (player: string) => names?.[player] || t("home.newcomer");
  return (
    <PageLayout title={t("hall.ladder")} back="/hall">
      <RequestState request={request} />
      {ladder?.rungs.length === 0 && <p>{t("hall.ladder.empty")}</p>}
      {ladder && ladder.rungs.length > 0 && (
        <>
          <section class="panel">
            <LadderTable rungs={ladder.rungs} nameOf={nameOf} you={you} />
          </section>
          <Highlights ladder={ladder} nameOf={nameOf} />
        </>
      )}
      <p class="hint">{t("hall.ladder.about")}</p>
    </PageLayout>
  );
}
