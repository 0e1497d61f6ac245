import type { ComponentChildren } from "preact";
import { Star } from "./Star";

/** What each character of the base box bears on their shield. */
export const BASE_ART = {
  // An open eye under a star: he sees.
  merlin: (
    <>
      <Star x={50} y={33} size={16} />
      <path d="M19 67Q50 37 81 67 50 97 19 67z" />
      <circle class="field" cx="50" cy="67" r="11" />
      <circle class="brass" cx="50" cy="67" r="5.5" />
      <Star x={27} y={38} size={5} />
      <Star x={73} y={38} size={5} />
    </>
  ),
  // The grail under two stars, of which only one is true.
  percival: (
    <>
      <Star x={37} y={30} size={9} />
      <Star x={63} y={30} size={9} />
      <path d="M29 44H71Q71 69 54 74V85L64 92V96H36V92L46 85V74Q29 69 29 44z" />
      <path class="brass" d="M29.5 49H70.5L69.7 55H30.3zM43 77H57V82H43z" />
    </>
  ),
  // A sword raised within the round table.
  servant: (
    <>
      <circle class="line" cx="50" cy="55" r="25" />
      <path class="edged" d="M50 15L57 27V76H43V27z" />
      <path class="brass edged" d="M32 74H68V82H54V94H46V82H32z" />
      <circle class="brass" cx="50" cy="98" r="5" />
    </>
  ),
  // A dagger over a fallen star.
  assassin: (
    <>
      <circle class="brass" cx="50" cy="21" r="5" />
      <path class="brass" d="M46 24H54V37Q64 38 72 32 70 45 58 45H42Q30 45 28 32 36 38 46 37z" />
      <path d="M42 47H58Q60 72 50 100 40 72 42 47z" />
      <path class="field" d="M49 50H51L50 82z" />
      <Star x={71} y={68} size={8} />
    </>
  ),
  // A hand mirror, which shows Merlin's star.
  morgana: (
    <>
      <ellipse cx="50" cy="49" rx="23" ry="27" />
      <ellipse class="field" cx="50" cy="49" rx="17.5" ry="21.5" />
      <Star x={50} y={49} size={15} />
      <path d="M41 73H59Q53 80 53 86L56 95 50 103 44 95 47 86Q47 80 41 73z" />
      <path class="brass" d="M50 13L56 21 50 26 44 21z" />
    </>
  ),
  // A closed helm with a stolen crown: no face to see.
  mordred: (
    <>
      <path class="brass" d="M30 42L27 23 39 32 50 18 61 32 73 23 70 42z" />
      <path d="M30 45H70V77L50 97 30 77z" />
      <path class="field" d="M33 55L50 59 67 55V61L53 65V85H47V65L33 61z" />
    </>
  ),
  // A stag, who walks alone.
  oberon: (
    <>
      <path
        class="line"
        d="M44 56Q28 48 27 25M30 41L20 37M35 49Q42 40 39 28M56 56Q72 48 73 25M70 41L80 37M65 49Q58 40 61 28"
      />
      <path d="M41 55H59L61 60 75 57Q72 68 61 68L55 92 50 97 45 92 39 68Q28 68 25 57L39 60z" />
      <path class="field" d="M42 66L48 70 43 72zM58 66L52 70 57 72zM46 87H54L50 92z" />
    </>
  ),
  // The marks of a claw.
  minion: (
    <>
      <path d="M44 24Q24 46 23 76 39 52 44 24z" />
      <path d="M62 23Q40 54 37 92 58 60 62 23z" />
      <path d="M77 36Q57 62 53 95 73 68 77 36z" />
    </>
  ),
} satisfies Record<string, ComponentChildren>;
