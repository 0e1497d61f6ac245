import { Observable, useObservable } from "../device/observable";
import { stored } from "../device/storage";
import type { MessageKey } from "../generated/messages";
import { fill, type Values } from "./format";
import { browserLanguage, isLanguage, type Language } from "./languages";

declare const CATALOGUE_URLS: Record<Language, string>;

export interface Translator {
  (key: MessageKey, values?: Values): string;
  language: Language;
  has(key: string): key is MessageKey;
  list(items: string[]): string;
}

/** Words that can be put into any language. */
export type Words = (t: Translator) => string;

const chosen = stored<string | null>("language", null);

export const translator = new Observable(translatorFor("en", {}));
/** A shared screen can show a second language under the first. */
export const secondTranslator = new Observable<Translator | null>(null);

export function useTranslator(): Translator {
  return useObservable(translator);
}

export function catalogueUrl(language: Language): string {
  return CATALOGUE_URLS[language];
}

export async function load(language: Language): Promise<Translator> {
  const response = await fetch(catalogueUrl(language));
  if (!response.ok) {
    // The server has been upgraded under this page.
    location.reload();
  }
  return translatorFor(language, await response.json());
}

export async function startLanguage(): Promise<void> {
  await show(isLanguage(chosen.value) ? chosen.value : browserLanguage());
}

export async function chooseLanguage(language: Language): Promise<void> {
  await show(language);
  chosen.set(language);
}

async function show(language: Language): Promise<void> {
  translator.set(await load(language));
  // The same code point has different glyphs, and line breaks, in each of the CJK languages.
  document.documentElement.lang = language;
}

function translatorFor(language: Language, messages: Record<string, string>): Translator {
  const t = (key: MessageKey, values: Values = {}) => fill(messages[key] ?? key, values);
  return Object.assign(t, {
    language,
    has: (key: string): key is MessageKey => key in messages,
    list: (items: string[]) => items.join(t("list.separator")),
  });
}
