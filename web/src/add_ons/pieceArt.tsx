import type { ComponentChildren } from "preact";
import { Star } from "../art/Star";
import type { Piece } from "../game/pieces";

const LAUREL = (
  <>
    <path class="line thin" d="M56 98Q24 88 27 42" />
    <path d="M27 46Q19 34 28 22 35 35 27 46zM27 62Q15 58 15 44 27 49 27 62zM33 79Q20 79 16 66 29 67 33 79zM44 92Q31 97 23 86 35 82 44 92z" />
  </>
);

const HALF_TURN = "M22 56A29 29 0 0 1 68 37L74 30 79 56 54 53 61 45A19 19 0 0 0 33 56z";

/** What each card and token of the add-ons bears. */
export const PIECE_ART: Record<Piece, ComponentChildren> = {
  // The sword, rising from the lake.
  excalibur: (
    <>
      <path d="M50 11L58 24V70H42V24z" />
      <path class="field" d="M49 28H51V66H49z" />
      <path class="brass" d="M28 66Q50 74 72 66V75Q62 79 54 79V93H46V79Q38 79 28 75z" />
      <path class="line" d="M20 99Q27 91 35 99T50 99 65 99 80 99" />
      <Star x={72} y={30} size={10} />
      <Star x={28} y={44} size={7} />
    </>
  ),
  // A trap's open jaws.
  trapper: (
    <>
      <path d="M18 56A32 34 0 0 1 82 56L74 42 67 53 59 36 50 50 41 36 33 53 26 42z" />
      <path d="M18 64A32 34 0 0 0 82 64L74 78 67 67 59 84 50 70 41 84 33 67 26 78z" />
      <circle class="brass" cx="19" cy="60" r="6" />
      <circle class="brass" cx="81" cy="60" r="6" />
      <Star x={50} y={60} size={8} />
    </>
  ),
  // A sentry's bell.
  watch: (
    <>
      <circle class="line" cx="50" cy="23" r="6" />
      <path d="M50 29Q71 30 71 58 71 76 81 84H19Q29 76 29 58 29 30 50 29z" />
      <path class="field" d="M35 60Q50 45 65 60 50 75 35 60z" />
      <path class="brass" d="M41 88H59A9 9 0 0 1 41 88zM50 55A5 5 0 1 0 50.1 55z" />
    </>
  ),
  // A scallop with its pearl.
  lady_of_the_sea: (
    <>
      <path d="M50 80L18 52Q18 36 31 35 37 20 50 26 63 20 69 35 82 36 82 52z" />
      <path class="field" d="M49 32H51L50 70zM32 40L34 39 46 70zM68 40L66 39 54 70z" />
      <circle class="brass edged" cx="50" cy="76" r="9" />
      <path class="line" d="M20 97Q27 89 35 97T50 97 65 97 80 97" />
    </>
  ),
  // A cloud, raining.
  ref_of_the_rain: (
    <>
      <path d="M30 62A13 13 0 0 1 30 36 19 19 0 0 1 66 34 14 14 0 0 1 70 62z" />
      <path class="line" d="M35 72L30 84M53 72L43 98M70 72L65 84M62 92L60 98" />
    </>
  ),
  // A trident.
  sire_of_the_sea: (
    <>
      <path d="M50 14L58 30H54V52Q66 52 66 36H61L70 21 77 36H73Q73 59 54 60V90H46V60Q27 59 27 36H23L30 21 39 36H34Q34 52 46 52V30H42z" />
      <path class="line" d="M20 97Q27 89 35 97T50 97 65 97 80 97" />
    </>
  ),
  // An anchor: each holds fast.
  blank: (
    <>
      <circle class="line" cx="50" cy="27" r="7" />
      <path d="M46 35H54V43H66V50H54V87Q66 85 70 75L63 74 79 62 81 81 76 78Q69 95 50 101 31 95 24 78L19 81 21 62 37 74 30 75Q34 85 46 87V50H34V43H46z" />
    </>
  ),
  // Two arrows that chase each other.
  switch: (
    <>
      <path d={HALF_TURN} />
      <path class="brass" transform="rotate(180 50 60)" d={HALF_TURN} />
    </>
  ),
  // A standard.
  lead_to_victory: (
    <>
      <path class="brass" d="M28 12L34 23 31 26V104H25V26L22 23z" />
      <path d="M34 29Q46 23 58 29T83 29L72 48 83 66Q70 72 58 66T34 66z" />
      <Star x={52} y={47} size={12} look="field" />
    </>
  ),
  // A drawn bow.
  ambush: (
    <>
      <path class="line thin" d="M44 19L22 60 44 101" />
      <path d="M41 16Q69 32 69 60T41 104Q60 84 60 60T41 16z" />
      <path class="brass edged" d="M15 51L27 56H71V48L89 60 71 72V64H27L15 69 19 60z" />
    </>
  ),
  // The crown, and the way back.
  king_returns: (
    <>
      <path class="brass" d="M25 60L20 27 37 41 50 18 63 41 80 27 75 60z" />
      <path d="M75 65Q78 95 42 94V104L20 88 42 72V83Q64 84 64 65z" />
    </>
  ),
  // A lens, held over a card.
  we_found_you: (
    <>
      <circle cx="45" cy="48" r="27" />
      <circle class="field" cx="45" cy="48" r="20" />
      <path class="brass" d="M55 75L64 69 82 96 73 103zM37 36H53V60H37z" />
    </>
  ),
  // Chevrons: first into the field.
  charge: (
    <>
      <path class="brass" d="M50 17L80 43V57L50 32 20 57V43z" />
      <path d="M50 41L80 67V81L50 56 20 81V67zM50 65L80 91V104L50 80 20 104V91z" />
    </>
  ),
  // A laurel wreath.
  restore_your_honor: (
    <>
      {LAUREL}
      <g transform="matrix(-1 0 0 1 100 0)">{LAUREL}</g>
      <Star x={50} y={56} size={17} />
    </>
  ),
  // A question, between two neighbours.
  are_you_the_one: (
    <>
      <path d="M31 42Q31 19 51 19 70 19 70 39 70 50 61 56 55 60 55 72H44Q43 56 52 49 58 45 58 39 58 30 50 30 42 30 42 42z" />
      <circle cx="50" cy="88" r="7" />
      <path class="brass" d="M15 88L32 76V100zM85 88L68 76V100z" />
    </>
  ),
  // The sun, in which nothing hides.
  show_your_true_nature: (
    <>
      <path
        class="brass"
        d="M50 22L58 41 76 34 69 52 87 60 69 68 76 86 58 79 50 98 42 79 24 86 31 68 13 60 31 52 24 34 42 41z"
      />
      <circle class="edged" cx="50" cy="60" r="17" />
    </>
  ),
  // A tower, its gate open.
  show_your_strength: (
    <>
      <path d="M26 22H36V31H45V22H55V31H64V22H74V42L67 48 71 99H29L33 48 26 42z" />
      <path class="field" d="M47 47H53V60H47zM39 99V81A11 11 0 0 1 61 81V99z" />
      <path class="brass" d="M43 99V82A7 7 0 0 1 57 82V99z" />
    </>
  ),
};
