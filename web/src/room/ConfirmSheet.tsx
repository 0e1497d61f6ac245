import { useTranslator } from "../i18n";
import { Button } from "../ui/Button";
import { Sheet } from "../ui/Sheet";

export interface Confirmation {
  title: string;
  about: string;
  act(): Promise<unknown>;
}

/** Asks once more before something that cannot be undone. Its title is also its button's words. */
export function ConfirmSheet({ of, onClose }: { of: Confirmation; onClose(): void }) {
  const t = useTranslator();
  return (
    <Sheet title={of.title} onClose={onClose}>
      <p>{of.about}</p>
      <Button icon="warning" irreversible onClick={() => of.act().then(onClose)}>
        {of.title}
      </Button>
      <Button look="quiet" onClick={onClose}>
        {t("app.cancel")}
      </Button>
    </Sheet>
  );
}
