import { LANCELOT_VARIANTS } from "../generated/constants";
import { useTranslator } from "../i18n";
import { Button } from "../ui/Button";

export type Variant = (typeof LANCELOT_VARIANTS)[number];

interface VariantProps {
  variant: number;
  onChange(variant: number): unknown;
}

export function VariantPicker({ variant, onChange }: VariantProps) {
  const t = useTranslator();
  return (
    <div class="variants">
      <h3>{t("option.lancelot")}</h3>
      <div class="chips">
        {LANCELOT_VARIANTS.map((each) => (
          <Button key={each} look="chip" pressed={each === variant} onClick={() => onChange(each)}>
            {t(`variant.${each}`)}
          </Button>
        ))}
      </div>
      <p class="hint">{t(`variant.${variant as Variant}.hint`)}</p>
    </div>
  );
}
