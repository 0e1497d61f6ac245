// The twin of avalon/i18n/korean.py. Both are tested against the same cases.
const FIRST_SYLLABLE = 0xac00;
const FINALS = 28;
const RIEUL = 8;

// Other scripts, by how a Korean speaker would read the word's end.
const ENDS_IN_RIEUL = /(l|[bcdfgkpt]le|[178])$/;
const ENDS_IN_CONSONANT = /([mn]|ng|ck|[aeiouy][bckpt]|tt|[036]|[んンっッ]|[ㄱ-ㅎ])$/;
const ENDS_IN_VOWEL = /[a-z0-9ぁ-ゖァ-ヺーㅏ-ㅣ]$/;

export function particle(text: string, afterConsonant: string, afterVowel: string): string {
  const word = text.toLowerCase().replace(/[^\p{L}\p{N}]+$/u, "");
  const last = word.charCodeAt(word.length - 1);
  const final = /[가-힣]$/.test(word) ? (last - FIRST_SYLLABLE) % FINALS : null;

  if (final === RIEUL || ENDS_IN_RIEUL.test(word)) {
    // 으로 is the one particle that treats ㄹ as a vowel.
    return afterVowel === "로" ? afterVowel : afterConsonant;
  }
  if (final || ENDS_IN_CONSONANT.test(word)) {
    return afterConsonant;
  }
  if (final === 0 || ENDS_IN_VOWEL.test(word)) {
    return afterVowel;
  }
  return `${afterConsonant}(${afterVowel})`;
}
