import { Observable, useObservable } from "../device/observable";
import { stored } from "../device/storage";
import { browserLanguage, isLanguage, type Language } from "./languages";
import { type Translator, translatorFor, type Words } from "./translator";

declare const CATALOGUE_URLS: Record<Language, string>;

export type { Translator, Words };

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
