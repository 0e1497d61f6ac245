import { useEffect, useState } from "preact/hooks";
import { dropIfMissing, utteranceOf } from "./useVoice";

// Some browsers never report the end of an utterance. This is far slower than anyone speaks.
const LONGEST_PER_LETTER = 350;
const RATE = 0.9;
// Speech fails now and then, as when a notification sounds. With every eye shut, it tries again.
const ATTEMPTS = 3;
const RETRY_AFTER = 500;

/** Speak the calls in turn, with a pause in seconds after each. */
export function useNarration(calls: string[], voice: SpeechSynthesisVoice | null, pause: number) {
  const [place, setPlace] = useState({ index: 0, playing: true, failures: 0 });
  const call = calls[place.index];

  useEffect(() => {
    if (!voice || !call || !place.playing) {
      return;
    }
    const next = () => setPlace({ index: place.index + 1, playing: true, failures: 0 });
    let timer = setTimeout(next, call.length * LONGEST_PER_LETTER + pause * 1000);

    const utterance = utteranceOf(call, voice);
    utterance.rate = RATE;
    utterance.onend = () => {
      clearTimeout(timer);
      timer = setTimeout(next, pause * 1000);
    };
    utterance.onerror = ({ error }) => {
      dropIfMissing(voice, error);
      const failures = place.failures + 1;
      const retry = () => setPlace({ index: place.index, playing: failures < ATTEMPTS, failures });
      clearTimeout(timer);
      timer = setTimeout(retry, RETRY_AFTER);
    };
    speechSynthesis.speak(utterance);

    return () => {
      clearTimeout(timer);
      utterance.onend = utterance.onerror = null;
      speechSynthesis.cancel();
    };
  }, [place, call, voice, pause]);

  return {
    index: place.index,
    playing: place.playing,
    call,
    /** It has given up on this call, and waits for a tap. */
    failed: place.failures >= ATTEMPTS,
    // Pausing an utterance does not work on Android, so going on says the call again.
    goTo: (index: number, playing: boolean) => setPlace({ index, playing, failures: 0 }),
  };
}
