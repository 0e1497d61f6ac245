import { useEffect } from "preact/hooks";
import { stored } from "./storage";

export const alertsOn = stored("alerts", true);

let audio: AudioContext | undefined;

/** Browsers allow sound only after a touch or a key. */
export function prepareSound(): void {
  const unlock = () => {
    audio ??= window.AudioContext && new AudioContext();
    audio?.resume().catch(() => {});
  };
  addEventListener("click", unlock, { capture: true });
  addEventListener("keydown", unlock, { capture: true });
}

/** One sound and one buzz for every kind of turn, so that a neighbour learns nothing from them. */
export function announceTurn(): void {
  if (!alertsOn.value || !audio) {
    return;
  }
  navigator.vibrate?.(120);
  ring(audio, 660, 0);
  ring(audio, 990, 0.12);
}

function ring(context: AudioContext, pitch: number, delay: number): void {
  const start = context.currentTime + delay;
  const tone = new OscillatorNode(context, { frequency: pitch });
  const volume = new GainNode(context);
  volume.gain.setValueAtTime(0.12, start);
  volume.gain.exponentialRampToValueAtTime(0.001, start + 0.5);
  tone.connect(volume).connect(context.destination);
  tone.start(start);
  tone.stop(start + 0.5);
}

/** Keep the screen on, where the browser lets a page do so: over HTTPS. */
export function useWakeLock(wanted: boolean): void {
  useEffect(() => {
    if (!wanted || !("wakeLock" in navigator)) {
      return;
    }
    let lock: Promise<WakeLockSentinel | undefined> | undefined;
    const request = () => {
      if (!document.hidden) {
        lock = navigator.wakeLock.request("screen").catch(() => undefined);
      }
    };
    request();
    document.addEventListener("visibilitychange", request);
    return () => {
      document.removeEventListener("visibilitychange", request);
      lock?.then((held) => held?.release());
    };
  }, [wanted]);
}
