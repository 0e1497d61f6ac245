import type { ComponentChildren } from "preact";
import { useTranslator } from "../i18n";
import { CopyLink } from "../room/Invite";
import { useSite } from "../room/site";
import { Qr } from "../ui/Qr";

/** The key is in the fragment, which is sent to no server and so stays out of every log. */
export function useClubLink(club: string, page: string, key: string | undefined): string | null {
  const site = useSite().url;
  return site && key ? `${site}/c/${club}/${page}#key=${key}` : null;
}

interface ClubLinkProps {
  club: string;
  page: string;
  secret: string;
  children?: ComponentChildren;
}

export function ClubLink({ club, page, secret, children }: ClubLinkProps) {
  const t = useTranslator();
  const link = useClubLink(club, page, secret);
  return (
    link && (
      <div class="private-link">
        <Qr text={link} label={t("club.qr")} />
        {children}
        <p class="address">{link}</p>
        <CopyLink link={link} />
      </div>
    )
  );
}
