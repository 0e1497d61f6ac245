import { Icon } from "../art/Icon";
import { useTranslator } from "../i18n";

interface ChancesProps {
  /** In percent, where 0 and 100 mean certain. */
  evil: number;
  merlin: number;
}

/** What is certain is a word. What is only likely is a bar and a figure. */
export function Chances({ evil, merlin }: ChancesProps) {
  const t = useTranslator();
  const side = evil === 100 ? "evil" : "good";
  return (
    <span class="chances">
      {evil === 0 || evil === 100 ? (
        <span class={`side-name ${side}`}>
          <Icon name={side} />
          {t(`review.certainly_${side}`)}
        </span>
      ) : (
        <span class="suspicion" style={{ "--percent": `${evil}%` }}>
          {t("review.likely_evil", { percent: evil })}
        </span>
      )}
      {merlin > 0 && (
        <small>
          {merlin === 100 ? t("role.merlin") : t("review.likely_merlin", { percent: merlin })}
        </small>
      )}
    </span>
  );
}
