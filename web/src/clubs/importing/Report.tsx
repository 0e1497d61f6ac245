import type { ImportReport, SheetProblem } from "../../generated/api";
import { summary } from "../../history/recap";
import { type Translator, useTranslator } from "../../i18n";
import { dayOf } from "../../profile/OwnRooms";

export function ReportSummary({ report }: { report: ImportReport }) {
  const t = useTranslator();
  const { games, good_wins, known, first_at, last_at } = report;
  return (
    <p class="way" role="status">
      {games > 0 ? summary(t, { good: { wins: good_wins, of: games } }) : t("club.import.nothing")}
      {first_at !== null && last_at !== null && (
        <small>{`${dayOf(t, first_at)} – ${dayOf(t, last_at)}`}</small>
      )}
      {known > 0 && <small>{t("club.import.known", { count: known })}</small>}
    </p>
  );
}

export function Problems({ report: { problems, problem_count } }: { report: ImportReport }) {
  const t = useTranslator();
  const unlisted = problem_count - problems.length;
  if (problem_count === 0) {
    return null;
  }
  return (
    <details open={problem_count <= 5}>
      <summary class="problem">{t("club.import.problems", { count: problem_count })}</summary>
      <ul class="trace">
        {problems.map((problem, index) => (
          <li key={index}>
            <small>{placeOf(t, problem)}</small>
            <p>{causeOf(t, problem)}</p>
          </li>
        ))}
      </ul>
      {unlisted > 0 && <p>{t("club.import.more_problems", { count: unlisted })}</p>}
      <p class="hint">{t("club.import.problems.about")}</p>
    </details>
  );
}

function placeOf(t: Translator, { row, tab }: SheetProblem): string {
  return t(tab ? "sheet.place_in_tab" : "sheet.place", { row, tab });
}

function causeOf(t: Translator, { code, facts }: SheetProblem): string {
  const key = `sheet.${code}`;
  return t.has(key) ? t(key, facts) : code;
}
