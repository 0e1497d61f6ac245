import { useState } from "preact/hooks";
import { useTranslator } from "../i18n";
import { Button } from "../ui/Button";
import { Select } from "../ui/Select";
import { dropIfMissing, useVoice, utteranceOf } from "./useVoice";

export function VoicePicker() {
  const t = useTranslator();
  const { voices, voice, choose } = useVoice(t.language);
  const [hasTried, setHasTried] = useState(false);
  if (!voice) {
    return null;
  }

  function hear(voice: SpeechSynthesisVoice) {
    const sample = utteranceOf(t("voice.sample"), voice);
    sample.onerror = ({ error }) => dropIfMissing(voice, error);
    speechSynthesis.cancel();
    speechSynthesis.speak(sample);
    setHasTried(true);
  }

  function change(voice: SpeechSynthesisVoice) {
    choose(voice);
    hear(voice);
  }

  /** Apple lists a voice once for each quality, under the same name. */
  function nameOf(voice: SpeechSynthesisVoice): string {
    const namesakes = voices.filter(({ name }) => name === voice.name);
    const number = namesakes.length > 1 ? ` ${namesakes.indexOf(voice) + 1}` : "";
    const name = voice.name + number;
    return voice.localService ? name : t("voice.online", { name });
  }

  return (
    <>
      {voices.length > 1 && (
        <Select
          label={t("voice.label")}
          value={voice}
          choices={voices}
          name={nameOf}
          onChange={change}
        />
      )}
      <Button icon="voice" onClick={() => hear(voice)}>
        {t("voice.hear")}
      </Button>
      {hasTried && <p class="hint">{t("voice.silent")}</p>}
    </>
  );
}
