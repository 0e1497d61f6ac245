import type { ComponentChildren } from "preact";
import type { Role } from "../generated/api";
import { Star } from "./Star";

const CHARGER = (
  <>
    <path class="line" d="M55 28Q76 38 75 72" />
    <path d="M35 92H68Q72 60 63 44 58 33 49 31L46 21 40 32Q32 39 23 58L30 65 38 59Q45 58 49 52 48 66 38 77 34 83 35 92z" />
    <path class="field" d="M38 44L45 40 43 46z" />
    <path class="brass" d="M35.5 84H69L68 92H35z" />
  </>
);

const SORCERERS_HAT = (
  <>
    <path d="M33 73Q40 48 48 24L68 31 58 36 67 73z" />
    <path class="brass" d="M22 79Q50 66 78 79 50 92 22 79z" />
    <Star x={50} y={57} size={9} look="field" />
  </>
);

function Heart({ x, y }: { x: number; y: number }) {
  return (
    <path
      class="brass"
      transform={`translate(${x} ${y})`}
      d="M0 9Q-11 1-10-4-8-11 0-5 8-11 10-4 11 1 0 9z"
    />
  );
}

/** What each character bears on their shield. */
export const ROLE_ART: Record<Role, ComponentChildren> = {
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
  // Two chargers, who face opposite ways.
  good_lancelot: CHARGER,
  evil_lancelot: <g transform="matrix(-1 0 0 1 100 0)">{CHARGER}</g>,
  // A mitre.
  cleric: (
    <>
      <path d="M50 19Q74 38 72 58L67 80H33L28 58Q26 38 50 19z" />
      <path class="field" d="M47 37H53V48H63V54H53V72H47V54H37V48H47z" />
      <path class="brass" d="M33 82H67L65 91H35z" />
    </>
  ),
  // A fool's cap and bells.
  troublemaker: (
    <>
      <path d="M32 78Q34 56 22 53 36 40 44 59 41 41 50 31 59 41 56 59 64 40 78 53 66 56 68 78z" />
      <path class="brass" d="M31 81H69V90H31z" />
      <circle class="brass" cx="21" cy="60" r="5" />
      <circle class="brass" cx="50" cy="25" r="5" />
      <circle class="brass" cx="79" cy="60" r="5" />
    </>
  ),
  // A servant's sword, with a serpent wound about it.
  untrustworthy_servant: (
    <>
      <path d="M50 15L57 27V76H43V27z" />
      <path class="brass" d="M32 76H68V83H54V94H46V83H32z" />
      <circle class="brass" cx="50" cy="98" r="5" />
      <path class="line gap" d="M68 32Q28 32 30 43 32 50 50 51 71 53 69 61 66 69 33 68" />
      <path class="line" d="M68 32Q28 32 30 43 32 50 50 51 71 53 69 61 66 69 33 68" />
      <path class="brass" d="M62 32L69 25 81 31 70 38z" />
    </>
  ),
  // His harp, under a heart.
  tristan: (
    <>
      <Heart x={50} y={28} />
      <path class="line thin" d="M43 48V84M50 48V86M57 48V84" />
      <path d="M24 38Q40 34 38 52 30 78 50 83 70 78 62 52 60 34 76 38 67 42 70 54 79 84 57 91V97H43V91Q21 84 30 54 33 42 24 38z" />
      <path class="brass" d="M33 45H67V50H33z" />
    </>
  ),
  // The love potion.
  isolde: (
    <>
      <path class="brass" d="M44 19H56L55 29H45z" />
      <path d="M40 31H60V36H56V47A25 25 0 1 1 44 47V36H40z" />
      <circle class="field" cx="50" cy="71" r="18" />
      <Heart x={50} y={72} />
    </>
  ),
  // A mask of two halves.
  trickster: (
    <>
      <path d="M50 34Q36 34 25 27 20 76 50 96z" />
      <path class="brass" d="M50 34Q64 34 75 27 80 76 50 96z" />
      <path class="field" d="M30 53Q37 43 45 53 37 50 30 53zM31 52Q38 59 45 53 38 48 31 52z" />
      <path
        class="field"
        d="M55 55L70 46Q67 59 55 55zM36 69Q51 78 66 65 62 83 50 83 41 82 36 69z"
      />
    </>
  ),
  // The moon that drives him, and a whirl within it.
  lunatic: (
    <>
      <path d="M58 24A33 33 0 1 0 75 78 29 29 0 0 1 58 24z" />
      <path
        class="line thin"
        d="M66 52Q70 52 69 56 66 61 61 57 57 50 63 45 72 41 77 49 81 59 73 66"
      />
    </>
  ),
  // A spiked club.
  brute: (
    <>
      <path
        class="brass"
        d="M50 13L55 24H45zM38 29L22 27 38 40zM62 29L78 27 62 40zM39 43L23 47 41 54zM61 43L77 47 59 54zM42 57L29 66 44 66zM58 57L71 66 56 66z"
      />
      <path d="M36 34Q36 21 50 21T64 34Q62 56 55 76V92L58 96 50 103 42 96 45 92V76Q38 56 36 34z" />
      <path
        class="field"
        d="M50 30L54 35 50 40 46 35zM50 46L54 51 50 56 46 51zM44 77H56V79H44zM44 84H56V86H44z"
      />
    </>
  ),
  // A lantern, unshuttered.
  revealer: (
    <>
      <circle class="line thin" cx="50" cy="23" r="5" />
      <path d="M50 27L66 40H34zM36 42H64L61 82H39zM35 84H65L61 91H39z" />
      <path class="field" d="M41 46H59L57 78H43z" />
      <path class="brass" d="M50 50Q59 66 55 72 50 78 45 72 41 66 50 50z" />
      <path
        class="line thin"
        d="M29 50L21 45M29 61H19M30 72L23 77M71 50L79 45M71 61H81M70 72L77 77"
      />
    </>
  ),
  // An empty hood, on a cloak that frays into nothing.
  wraith: (
    <>
      <path d="M50 19Q71 27 70 54L75 82 65 74 60 92 52 79 45 100 40 78 30 86 30 54Q29 27 50 19z" />
      <path class="field" d="M50 30Q63 38 61 52 58 62 50 66 42 62 39 52 37 38 50 30z" />
      <path class="brass" d="M42 45L48 49 43 52zM58 45L52 49 57 52z" />
    </>
  ),
  // Two hats, one in sunlight and one in lightning.
  good_sorcerer: (
    <>
      {SORCERERS_HAT}
      <Star x={28} y={40} size={10} />
    </>
  ),
  evil_sorcerer: (
    <>
      <g transform="matrix(-1 0 0 1 100 0)">{SORCERERS_HAT}</g>
      <path class="brass" d="M76 27L64 47H71L68 63 81 41H74z" />
    </>
  ),
};
