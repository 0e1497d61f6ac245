import { useEffect, useState } from "preact/hooks";
import { useTranslator } from "../i18n";
import { Select } from "../ui/Select";
import { useSession } from "./session";
import { type useSite, withoutScheme } from "./site";

const OPENS_AFTER = 60_000;

/** For the laptop that serves the game. It opens by itself when no other device has come. */
export function ConnectionHelp({ site }: { site: ReturnType<typeof useSite> }) {
  const t = useTranslator();
  const { room, localMembers } = useSession();
  const [hasWaited, setHasWaited] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setHasWaited(true), OPENS_AFTER);
    return () => clearTimeout(timer);
  }, []);
  if (!site.url || site.choices.length === 0) {
    return null;
  }

  const isHere = (member: number) => localMembers.some(({ room }) => room.you === member);
  const isAlone = room.members.every(({ id, bot }) => bot || isHere(id) || room.away.includes(id));
  return (
    <details class="connection-help" open={hasWaited && isAlone}>
      <summary>{t("reach.title")}</summary>
      {site.choices.length > 1 && (
        <Select
          label={t("reach.address")}
          value={site.url}
          choices={site.choices}
          name={withoutScheme}
          onChange={site.choose}
        />
      )}
      <ul>
        <li>{t("reach.firewall")}</li>
        <li>{t("reach.guest")}</li>
        <li>{t("reach.vpn")}</li>
      </ul>
    </details>
  );
}
