import { useEffect, useState } from "preact/hooks";
import { saveFile } from "../device/share";
import type { Review } from "../generated/analysis";
import { useTranslator, type Words } from "../i18n";
import { fetchFile, getReview, reviewFile } from "../net/api";
import { Plain } from "../pages/Plain";
import { CopyLink, useSiteUrl } from "../room/Invite";
import { Button } from "../ui/Button";
import { errorWords } from "../ui/Toasts";
import { Walkthrough } from "./Walkthrough";

/** A stored game's review, by its id; or, with none, the review of a file. */
export function ReviewPage({ id }: { id: string | undefined }) {
  const t = useTranslator();
  const site = useSiteUrl();
  const [state, setState] = useState<{ review?: Review; problem?: Words; busy?: boolean }>({});

  function show(coming: Promise<Review>) {
    setState({ busy: true });
    coming.then(
      (review) => setState({ review }),
      (error) => setState({ problem: errorWords(error) }),
    );
  }

  useEffect(() => {
    if (id) {
      show(getReview(id));
    }
  }, [id]);

  async function download() {
    saveFile(await fetchFile(`/api/reviews/${id}/record`), `avalon-${id}.json`);
  }

  return (
    <Plain title={t("review.title")} wide>
      {!id && <FilePicker onFile={(file) => show(reviewFile(file))} />}
      {state.busy && <p role="status">{t("review.working")}</p>}
      {state.problem && (
        <p class="callout problem" role="alert">
          {state.problem(t)}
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
