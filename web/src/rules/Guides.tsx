import type { ComponentChildren } from "preact";
import { Emblem } from "../art/Emblem";
import { Icon } from "../art/Icon";
import type { Piece } from "../game/pieces";
import type { Options, Role } from "../generated/api";
import { PLAIN_ROLES, SIDE_OF } from "../generated/constants";
import { type Translator, useTranslator } from "../i18n";
import { LAST_QUEST, sightOf, traitsOf } from "./traits";

interface GuideProps {
  of: Role | Piece;
  title: ComponentChildren;
  children: ComponentChildren;
}

/** One entry of the rules, beside its emblem. */
export function Guide({ of, title, children }: GuideProps) {
  return (
    <li data-guide={of}>
      <Emblem of={of} />
      <div>
        <h3>{title}</h3>
        {children}
        <Ruling on={of} />
      </div>
    </li>
  );
}

/** What we decided where the sources are silent, if we had to. */
export function Ruling({ on }: { on: string }) {
  const t = useTranslator();
  const key = `ruling.${on}`;
  return t.has(key) ? (
    <p class="ruling">
      <b>{t("rules.ruling")}</b> {t(key)}
    </p>
  ) : null;
}

interface RoleGuideProps {
  role: Role;
  among: Role[];
  options?: Options;
  /** Where it comes from, if not from the base box. */
  source?: string;
}

export function RoleGuide({ role, among, options, source }: RoleGuideProps) {
  const t = useTranslator();
  const side = SIDE_OF[role];
  const last = traitsOf(role).last_fail;
  const title = (
    <>
      {t(`role.${role}`)}
      <span class={`side-name ${side}`}>
        <Icon name={side} />
        {t(`side.${side}`)}
      </span>
    </>
  );
  return (
    <Guide of={role} title={title}>
      <p>
        {t(`guide.${role}`)} {last < LAST_QUEST && t("card.brute", { last })}
      </p>
      <p class="hint sight">{sightLines(t, role, among, options)}</p>
      {source && <p class="hint source">{source}</p>}
    </Guide>
  );
}

function sightLines(t: Translator, role: Role, among: Role[], options?: Options): string {
  if (traitsOf(role).believes) {
    return t("rules.sees_falsely");
  }
  const sight = sightOf(role, options);
  // Only the plain roles come in several copies, and so can see their own kind.
  const others = [...new Set(among)].filter(
    (other) => other !== role || role === PLAIN_ROLES[SIDE_OF[role]],
  );
  const known = others.filter((other) => sight.known.includes(other));
  const shown = others.filter((other) => sight.shown.includes(other) && !known.includes(other));
  const listed = (roles: Role[]) => ({ roles: t.list(roles.map((one) => t(`role.${one}.short`))) });
  const sentences = [
    shown.length > 0 && t(shown.length > 1 ? "rules.sees_several" : "rules.sees", listed(shown)),
    known.length > 0 && t("rules.knows", listed(known)),
    role === "cleric" && t("rules.sees_leader"),
  ];
  return sentences.filter(Boolean).join("\n") || t("rules.sees_nobody");
}
