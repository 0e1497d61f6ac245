import { copyText } from "../device/share";
import { useTranslator } from "../i18n";
import { Bilingual } from "../ui/Bilingual";
import { Button } from "../ui/Button";
import { Qr } from "../ui/Qr";
import { RequestState, useRequest } from "../ui/Request";
import { toast } from "../ui/Toasts";
import { ConnectionHelp } from "./ConnectionHelp";
import { spacedCode } from "./codes";
import { useSession } from "./session";
import { useSite, withoutScheme } from "./site";

export function Invite() {
  const t = useTranslator();
  const { room, screen } = useSession();
  const site = useSite();
  const link = site.url && `${site.url}/r/${room.code}`;
  return (
    <div class="invite">
      <div class="invite-qr">{link && <Qr text={link} label={t("invite.qr")} />}</div>
      <div class="invite-words">
        <p>
          <Bilingual words={(t) => t(room.locked ? "invite.locked" : "invite.scan")} />
        </p>
        <p class="code">{spacedCode(room.code)}</p>
        <p class="address">
          <span>{site.url && withoutScheme(site.url)}</span>
          <span>/r/{room.code}</span>
        </p>
        {link && !screen && <CopyLink link={link} />}
      </div>
      <ConnectionHelp site={site} />
    </div>
  );
}

/** A link that works once, as a QR code and as text. `make` gives its path. */
export function PrivateLink({ make }: { make(): Promise<string> }) {
  const t = useTranslator();
  const site = useSite().url;
  const path = useRequest(make, []);
  if (!site || !path.value) {
    return <RequestState request={path} />;
  }
  const link = site + path.value;
  return (
    <div class="private-link">
      <Qr text={link} label={t("move.qr")} />
      <p class="address">{link}</p>
      <CopyLink link={link} />
    </div>
  );
}

export function CopyLink({ link }: { link: string }) {
  const t = useTranslator();
  async function copy(button: Element) {
    const copied = await copyText(link, button);
    toast((t) => (copied ? t("invite.copied") : link));
  }

  return (
    <Button icon="link" onClick={(event) => copy(event.currentTarget)}>
      {t("invite.copy")}
    </Button>
  );
}
