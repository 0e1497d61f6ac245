import { useState } from "preact/hooks";
import { Emblem } from "../../art/Emblem";
import { Icon } from "../../art/Icon";
import type { GameResult, ListedResult } from "../../generated/api";
import { type Translator, useTranslator } from "../../i18n";
import type { NameOf } from "../../ladder/scores";
import { dayOf } from "../../profile/OwnRooms";
import { Button, LinkButton } from "../../ui/Button";
import { Sheet } from "../../ui/Sheet";
import { dayName, useClub } from "../session";
import { slotsOf } from "./lineup";
import { CorrectionForm } from "./ResultForm";
import { endingName, playerName, roleName } from "./words";

export function ResultSheet({ result, onClose }: { result: ListedResult; onClose(): void }) {
  const t = useTranslator();
  const { nameOf, send } = useClub();
  const [isCorrecting, setCorrecting] = useState(false);
  const { id, day, game, source, by, may_change } = result;
  if (isCorrecting) {
    return (
      <Sheet title={t("club.correct")} onClose={onClose}>
        <CorrectionForm result={result} onDone={onClose} />
      </Sheet>
    );
  }

  const remarks = [t(`club.source.${source}`), by && t("club.entered_by", { name: nameOf(by) })];
  const toggleVoid = () => send({ type: "void_result", result: id, void: !game.void });
  return (
    <Sheet title={day ? dayName(t, day) : t("club.undated")} onClose={onClose}>
      <p class="way">
        {endingName(t, game)}
        <small>{remarks.filter(Boolean).join(" · ")}</small>
      </p>
      {game.void && <p class="callout">{t("club.is_void")}</p>}
      <ul class="scores">
        {slotsOf(game).map((slot, seat) => (
          <li key={seat}>
            {slot.role ? <Emblem of={slot.role} side={slot.side} /> : <Icon name={slot.side} />}
            <span>
              <bdi>{playerName(t, slot, nameOf)}</bdi>
            </span>
            {seat === game.target && (
              <i role="img" aria-label={t("ending.target")}>
                <Icon name="dagger" />
              </i>
            )}
            <small>{roleName(t, slot)}</small>
          </li>
        ))}
      </ul>
      <div class="chips">
        {source === "table" && <LinkButton to={`/review/${id}`}>{t("club.review")}</LinkButton>}
        {may_change && (
          <>
            <Button icon="pencil" onClick={() => setCorrecting(true)}>
              {t("club.correct")}
            </Button>
            <Button onClick={toggleVoid}>
              {t(game.void ? "club.unvoid" : "record.make_void")}
            </Button>
          </>
        )}
      </div>
      <Trace result={result} />
    </Sheet>
  );
}

/** Who changed the result, when, and what each change was. */
function Trace({ result: { game, corrections } }: { result: ListedResult }) {
  const t = useTranslator();
  const { nameOf } = useClub();
  if (corrections.length === 0) {
    return null;
  }
  const style = { dateStyle: "medium", timeStyle: "short" } as const;
  return (
    <>
      <h3>{t("club.trace")}</h3>
      <ol class="trace">
        {corrections.map(({ by, at, before }, index) => (
          <li key={index}>
            <small>
              <bdi>{nameOf(by)}</bdi> · {new Date(at).toLocaleString(t.language, style)}
            </small>
            {changesOf(t, before, corrections[index + 1]?.before ?? game, nameOf).map((change) => (
              <p key={change}>{change}</p>
            ))}
          </li>
        ))}
      </ol>
    </>
  );
}

function changesOf(t: Translator, before: GameResult, after: GameResult, nameOf: NameOf): string[] {
  if (before.void !== after.void) {
    return [t(after.void ? "club.trace.voided" : "club.trace.restored")];
  }
  const [old, now] = [factsOf(t, before, nameOf), factsOf(t, after, nameOf)];
  return [...new Set([...old.keys(), ...now.keys()])]
    .filter((subject) => old.get(subject) !== now.get(subject))
    .map((subject) => `${subject}: ${old.get(subject) ?? "–"} → ${now.get(subject) ?? "–"}`);
}

/** All that a correction can change, in words, by what it is about. */
function factsOf(t: Translator, game: GameResult, nameOf: NameOf): Map<string, string> {
  const slots = slotsOf(game);
  const facts = new Map([[t("club.enter.how"), endingName(t, game)]]);
  for (const slot of slots) {
    const side = slot.role ? ` (${t(`side.${slot.side}`)})` : "";
    facts.set(playerName(t, slot, nameOf), roleName(t, slot) + side);
  }
  const target = game.target === null ? undefined : slots[game.target];
  if (target) {
    facts.set(t("ending.target"), playerName(t, target, nameOf));
  }
  if (game.ended_at !== null) {
    facts.set(t("club.enter.day"), dayOf(t, game.ended_at));
  }
  return facts;
}
