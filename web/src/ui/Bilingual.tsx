import { useObservable } from "../device/observable";
import { secondTranslator, useTranslator, type Words } from "../i18n";
import { WholeNames } from "./WholeNames";

/** Words in the device's language and, on a shared screen that has one, in its second. */
export function Bilingual({ words }: { words: Words }) {
  const t = useTranslator();
  const second = useObservable(secondTranslator);
  return (
    <>
      <WholeNames text={words(t)} />
      {second && second.language !== t.language && (
        <span class="second-language" lang={second.language}>
          <WholeNames text={words(second)} />
        </span>
      )}
    </>
  );
}
