// The twin of avalon/text/korean.py, which explains it. Both are tested against the same cases.
const FIRST_SYLLABLE = 0xac00;
const FINALS = 28;
const RIEUL = 8;
// How 0 to 9 are read.
const DIGITS = "영일이삼사오육칠팔구";

export function particle(text: string, afterConsonant: string, afterVowel: string): string {
  const last = text.replace(/[^\p{L}\p{N}]+$/u, "").slice(-1);
  const syllable = /[0-9]/.test(last) ? DIGITS.charAt(Number(last)) : last;
  if (!/[가-힣]/.test(syllable)) {
    return ` 님${afterConsonant}`;
  }
  const final = (syllable.charCodeAt(0) - FIRST_SYLLABLE) % FINALS;
  // 으로 is the one particle that treats ㄹ as a vowel.
  const likeVowel = final === 0 || (final === RIEUL && afterVowel === "로");
  return likeVowel ? afterVowel : afterConsonant;
}
