import type { Review } from "../generated/api";
import type { Words } from "../i18n";
import { reviewFile } from "../net/api";
import { Refused } from "../net/types";

const OPENING_BYTES = 1024;

/** A review of one of a file's games, or what is wrong with the file. */
export interface Upload {
  review?: Review;
  /** `cause` says exactly what is wrong, in English, as `avalon replay` would. */
  refusal?: { words: Words; cause?: string };
  /** How many games the file has to choose from. */
  games: number;
}

/** It throws only where trying again could help. Other failures are returned as a refusal. */
export async function uploadForReview(file: File, game: number): Promise<Upload> {
  try {
    const review = await reviewFile(file, game);
    return { review, games: review.games };
  } catch (error) {
    if (!(error instanceof Refused)) {
      throw error;
    }
    return refusalOf(file, error);
  }
}

async function refusalOf(file: File, error: Refused): Promise<Upload> {
  const { code, details } = error;
  // A large file is refused unread, and a proxy may just hang up on it.
  const wasNotRead = code === "too_large" || code === "offline";
  if ((wasNotRead || details.reason === "file") && !(await opensLikeJson(file))) {
    return { refusal: { words: (t) => t("review.refused.file") }, games: 0 };
  }
  if (code === "too_large") {
    const limit = Number(details.limit) / 1024;
    return { refusal: { words: (t) => t("review.too_large", { limit }) }, games: 0 };
  }
  if (code !== "unreadable_game") {
    throw error;
  }
  const key = `review.refused.${details.reason}`;
  const words: Words = (t) => t(t.has(key) ? key : "review.refused.game");
  // With no count of games, it is the whole file that is refused.
  return { refusal: { words, cause: String(details.cause) }, games: Number(details.games ?? 0) };
}

/** Whether its first visible ASCII character opens an object or a list, as every game's does. */
async function opensLikeJson(file: File): Promise<boolean> {
  const opening = await file.slice(0, OPENING_BYTES).text();
  return /^[^!-~]*([[{]|$)/.test(opening);
}
