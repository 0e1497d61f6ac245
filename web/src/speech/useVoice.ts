import { useEffect, useMemo, useState } from "preact/hooks";
import { Observable, useObservable } from "../device/observable";
import { useStored } from "../device/storage";
import type { Language } from "../i18n/languages";
import { rankVoices } from "./voices";

const NOT_INSTALLED = ["language-unavailable", "voice-unavailable"];

/** Voices that the device listed, and then said that it does not have. */
const missing = new Observable<string[]>([]);

/** The device's voices for a language, and the one to use: null if it has none. */
export function useVoice(language: Language) {
  const [listed, setListed] = useState(() => window.speechSynthesis?.getVoices() ?? []);
  const [chosen, setChosen] = useStored(`voice.${language}`, "");
  const unusable = useObservable(missing);
  // Voices may arrive late.
  useEffect(() => {
    const speech = window.speechSynthesis;
    const update = () => setListed(speech?.getVoices() ?? []);
    update();
    speech?.addEventListener("voiceschanged", update);
    return () => speech?.removeEventListener("voiceschanged", update);
  }, []);

  const voices = useMemo(() => {
    const usable = listed.filter((voice) => !unusable.includes(idOf(voice)));
    return rankVoices(usable, language, navigator.languages);
  }, [listed, unusable, language]);
  return {
    voices,
    voice: voices.find((voice) => idOf(voice) === chosen) ?? voices[0] ?? null,
    choose: (voice: SpeechSynthesisVoice) => setChosen(idOf(voice)),
  };
}

export function utteranceOf(text: string, voice: SpeechSynthesisVoice): SpeechSynthesisUtterance {
  const utterance = new SpeechSynthesisUtterance(text);
  utterance.voice = voice;
  // Chrome on Android goes by the language alone, and lists it with an underscore.
  utterance.lang = voice.lang.replaceAll("_", "-");
  return utterance;
}

/** If this error means that the voice is not installed, the next best takes its place. */
export function dropIfMissing(voice: SpeechSynthesisVoice, error: string): void {
  if (NOT_INSTALLED.includes(error)) {
    missing.set([...missing.value, idOf(voice)]);
  }
}

/** Safari speaks only if its first utterance comes straight from a tap. */
export function unlockSpeech(): void {
  window.speechSynthesis?.speak(new SpeechSynthesisUtterance(""));
}

function idOf(voice: SpeechSynthesisVoice): string {
  return `${voice.lang} ${voice.voiceURI}`;
}
