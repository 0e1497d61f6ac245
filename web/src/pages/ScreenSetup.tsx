import { go } from "../device/route";
import { keepToken } from "../device/tokens";
import { useTranslator } from "../i18n";
import { openRoom } from "../room/enter";
import { Button } from "../ui/Button";
import { TextForm } from "../ui/TextForm";
import { checkedCode } from "./Home";
import { PageLayout } from "./PageLayout";

export function ScreenSetup() {
  const t = useTranslator();
  return (
    <PageLayout title={t("screen.title")}>
      <p>{t("screen.about")}</p>
      <Button look="primary" icon="screen" onClick={hostHere}>
        {t("screen.create")}
      </Button>
      <section class="panel">
        <h2>{t("screen.existing")}</h2>
        <TextForm kind="code" label={t("home.code")} action={t("screen.show")} onSubmit={show} />
      </section>
    </PageLayout>
  );
}

async function hostHere(): Promise<void> {
  const { code, token } = await openRoom({ screen: true }, null);
  keepToken(code, token, true);
  go(`/tv/${code}`);
}

async function show(typed: string): Promise<void> {
  go(`/tv/${checkedCode(typed)}`);
}
