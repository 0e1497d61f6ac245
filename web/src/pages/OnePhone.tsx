import { keepToken, lastName } from "../device/keyring";
import { go } from "../device/route";
import { useTranslator } from "../i18n";
import { openRoom } from "../room/enter";
import { TextForm } from "../ui/TextForm";
import { Plain } from "./Plain";

/** An ordinary room, whose lobby opens ready for adding the others to this device. */
export function OnePhone() {
  const t = useTranslator();
  return (
    <Plain title={t("one_phone.title")}>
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
    </Plain>
  );
}

async function begin(name: string): Promise<void> {
  const { code, token } = await openRoom({ name }, name);
  keepToken(code, token);
  go(`/r/${code}?one-phone`);
}
