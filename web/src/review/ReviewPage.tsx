import { useEffect, useState } from "preact/hooks";
import { saveFile } from "../device/share";
import type { Review } from "../generated/analysis";
import { useTranslator, type Words } from "../i18n";
import { fetchFile, getReview, reviewFile } from "../net/api";
import { Refused } from "../net/types";
import { Plain } from "../pages/Plain";
import { CopyLink, useSiteUrl } from "../room/Invite";
import { Button } from "../ui/Button";
import { useStateFor } from "../ui/hooks";
import { Select } from "../ui/Select";
import { errorWords } from "../ui/Toasts";
import { Walkthrough } from "./Walkthrough";

interface Problem {
  words: Words;
  /** Exactly what is wrong with a file, as `avalon replay` would say it. */
  cause?: string;
}

interface Outcome {
  review?: Review;
  problem?: Problem;
  busy?: boolean;
}

/** A stored game's review, by its id; or, with none, the review of a file. */
export function ReviewPage({ id }: { id: string | undefined }) {
  const t = useTranslator();
  const site = useSiteUrl();
  const [state, setState] = useState<Outcome>({});
  const [file, setFile] = useState<File | null>(null);
  const [number, setNumber] = useStateFor(file, 1);
  const [games, setGames] = useStateFor(file, 1);

  useEffect(() => {
    const coming = id ? getReview(id) : file && reviewFile(file, number);
    let isWanted = true;
    function show(outcome: Outcome, count: number) {
      if (isWanted) {
        setState(outcome);
        setGames(count);
      }
    }

    setState({ busy: coming !== null });
    coming?.then(
      (review) => show({ review }, review.games),
      (error) => show({ problem: problemOf(error) }, Number(error.details?.games ?? games)),
    );
    return () => {
      isWanted = false;
    };
  }, [id, file, number]);

  async function download() {
    saveFile(await fetchFile(`/api/reviews/${id}/record`), `avalon-${id}.json`);
  }

  return (
    <Plain title={t("review.title")} wide>
      {!id && <FilePicker onFile={setFile} />}
      {games > 1 && (
        <Select
          label={t("review.pick_game")}
          value={number}
          choices={Array.from({ length: games }, (_, index) => index + 1)}
          name={(each) => t("review.game", { number: each, count: games })}
          onChange={setNumber}
        />
      )}
      {state.busy && <p role="status">{t("review.working")}</p>}
      {state.problem && (
        <p class="callout problem refusal" role="alert">
          {state.problem.words(t)}
          {state.problem.cause && <small lang="en">{state.problem.cause}</small>}
        </p>
      )}
      {state.review && <Walkthrough review={state.review} />}
      {state.review && id && (
        <div class="chips">
          {site && <CopyLink link={`${site}/review/${id}`} />}
          <Button icon="download" onClick={download}>
            {t("review.download")}
          </Button>
        </div>
      )}
    </Plain>
  );
}

function problemOf(error: unknown): Problem {
  const { code, details } = error instanceof Refused ? error : new Refused("internal");
  if (code === "too_large") {
    return { words: (t) => t("review.too_large", { limit: Number(details.limit) / 1024 }) };
  }
  if (code === "unreadable_game") {
    const key = `review.refused.${details.reason}`;
    return {
      words: (t) => t(t.has(key) ? key : "review.refused.game"),
      cause: String(details.cause),
    };
  }
  return { words: errorWords(error) };
}

/** The input covers the whole area, so that a file can be dropped anywhere on it. */
function FilePicker({ onFile }: { onFile(file: File): void }) {
  const t = useTranslator();
  function take({ files }: HTMLInputElement) {
    if (files?.[0]) {
      onFile(files[0]);
    }
  }

  return (
    <label class="file-picker">
      {t("review.pick_file")}
      <input type="file" onChange={(event) => take(event.currentTarget)} />
    </label>
  );
}
