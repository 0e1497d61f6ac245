import { useEffect, useState } from "preact/hooks";
import { type Language, matchLanguage } from "../i18n/languages";

// Some browsers never report the end of an utterance. This is far slower than anyone speaks.
const LONGEST_PER_LETTER = 350;
const RATE = 0.9;

/** The device's voice for a language: null if it has none. Voices may arrive late. */
export function useVoice(language: Language): SpeechSynthesisVoice | null {
  const [voices, setVoices] = useState(() => window.speechSynthesis?.getVoices() ?? []);
  useEffect(() => {
    const speech = window.speechSynthesis;
    const update = () => setVoices(speech?.getVoices() ?? []);
    update();
    speech?.addEventListener("voiceschanged", update);
    return () => speech?.removeEventListener("voiceschanged", update);
  }, []);

  const fitting = voices.filter((voice) => matchLanguage(voice.lang) === language);
  // One on the device works with no internet.
  const local = fitting.filter((voice) => voice.localService);
  return local.find((voice) => voice.default) ?? local[0] ?? fitting[0] ?? null;
}

/** Speak the calls in turn, with a pause in seconds after each. */
export function useNarration(calls: string[], voice: SpeechSynthesisVoice | null, pause: number) {
  const [place, setPlace] = useState({ index: 0, playing: true });
  const [failed, setFailed] = useState(false);
  const call = calls[place.index];

  useEffect(() => {
    if (!voice || !call || !place.playing || failed) {
      return;
    }
    const next = () => setPlace({ index: place.index + 1, playing: true });
    let timer = setTimeout(next, call.length * LONGEST_PER_LETTER + pause * 1000);

    const utterance = new SpeechSynthesisUtterance(call);
    utterance.voice = voice;
    utterance.lang = voice.lang;
    utterance.rate = RATE;
    utterance.onend = () => {
      clearTimeout(timer);
      timer = setTimeout(next, pause * 1000);
    };
    utterance.onerror = () => setFailed(true);
    speechSynthesis.speak(utterance);

    return () => {
      clearTimeout(timer);
      utterance.onend = utterance.onerror = null;
      speechSynthesis.cancel();
    };
  }, [place, call, voice, pause, failed]);

  return {
    ...place,
    call,
    speaks: voice !== null && !failed,
    // Pausing an utterance does not work on Android, so going on says the call again.
    goTo: (index: number, playing: boolean) => setPlace({ index, playing }),
  };
}

/** Safari speaks only if its first utterance comes straight from a tap. */
export function unlockSpeech(): void {
  window.speechSynthesis?.speak(new SpeechSynthesisUtterance(""));
}
