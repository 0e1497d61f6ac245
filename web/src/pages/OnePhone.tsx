import { go } from "../device/route";
import { keepToken, lastName } from "../device/tokens";
import { useTranslator } from "../i18n";
import { openRoom } from "../room/enter";
import { TextForm } from "../ui/TextForm";
import { PageLayout } from "./PageLayout";

/** An ordinary room, whose lobby opens ready for adding the others to this device. */
export function OnePhone() {
  const t = useTranslator();
  return (
    <PageLayout title={t("one_phone.title")}>
      <p>{t("one_phone.about")}</p>
      <section class="panel">
        <TextForm
          kind="name"
          label={t("one_phone.first")}
          initial={lastName.value}
          action={t("app.next")}
          onSubmit={begin}
          primary
        />
      </section>
    </PageLayout>
  );
}

async function begin(name: string): Promise<void> {
  const { code, token } = await openRoom({ name }, name);
  keepToken(code, token);
  go(`/r/${code}?one-phone`);
}
