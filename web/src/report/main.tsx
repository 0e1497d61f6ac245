// The script inside a tournament's report. It opens the report's games in the review.
import { render } from "preact";
import { followTheme } from "../device/theme";
import type { Review } from "../generated/api";
import { translator, useTranslator } from "../i18n";
import type { Language } from "../i18n/languages";
import { translatorFor } from "../i18n/translator";
import { Walkthrough } from "../review/Walkthrough";
import { Button } from "../ui/Button";

const standings = document.getElementById("standings") as HTMLElement;
const game = document.getElementById("game") as HTMLElement;

function embedded<Value>(id: string): Value | null {
  return JSON.parse(document.getElementById(id)?.textContent ?? "null");
}

interface GameProps {
  title: string;
  /** Which agent sat where. */
  seats: string;
  review: Review;
}

function Game({ title, seats, review }: GameProps) {
  const t = useTranslator();
  return (
    <main class="column wide">
      <div class="report-game-title">
        <Button icon="back" label={t("app.back")} onClick={() => location.assign("#standings")} />
        <h1>{title}</h1>
      </div>
      <p class="hint">{seats}</p>
      <Walkthrough review={review} />
    </main>
  );
}

/** The link to the game that is open, or was open last. */
let link: HTMLElement | null = null;

function showWhatTheAddressNames(): void {
  const number = location.hash.match(/^#game-(\d+)$/)?.[1];
  const review = embedded<Review>(`review-${number}`);
  standings.hidden = review !== null;
  if (review === null) {
    render(null, game);
    link?.focus();
    return;
  }
  link = standings.querySelector(`a[href="#game-${number}"]`);
  const title = link?.querySelector("b")?.textContent ?? "";
  const seats = [...(link?.querySelectorAll("small span") ?? [])].map((each) => each.textContent);
  render(<Game key={number} title={title} seats={seats.join(" · ")} review={review} />, game);
  scrollTo(0, 0);
}

const language = document.documentElement.lang as Language;
translator.set(translatorFor(language, embedded("messages") ?? {}));
followTheme();
addEventListener("hashchange", showWhatTheAddressNames);
showWhatTheAddressNames();
