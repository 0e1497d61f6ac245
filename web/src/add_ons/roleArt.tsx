import type { ComponentChildren } from "preact";
import { BASE_ART } from "../art/roles";
import { Star } from "../art/Star";
import type { Role } from "../generated/api";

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

const ROGUES_MASK = (
  <>
    <path d="M20 47Q35 38 50 46 65 38 80 47 80 68 64 68 55 68 50 61 45 68 36 68 20 68 20 47z" />
    <path class="field" d="M28 52Q36 46 44 55 35 62 28 52zM72 52Q64 46 56 55 65 62 72 52z" />
  </>
);

function Letter({ y, seal }: { y: number; seal: ComponentChildren }) {
  return (
    <g transform={`translate(0 ${y})`}>
      <path d="M27 0H73V32H27z" />
      <path class="field" d="M27 0L50 17 73 0V4L50 21 27 4z" />
      {seal}
    </g>
  );
}

const WAX = <circle class="brass edged" cx="50" cy="19" r="6.5" />;

/** What each character of the add-ons bears on their shield. */
export const ROLE_ART: Record<Exclude<Role, keyof typeof BASE_ART>, ComponentChildren> = {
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
  // A highwayman's mask, over a purse or a blade.
  good_rogue: (
    <>
      <path class="brass" d="M46 39Q47 21 72 20 68 37 46 39z" />
      {ROGUES_MASK}
      <path class="brass" d="M44 73H56L53 79Q63 86 59 94 50 100 41 94 37 86 47 79z" />
    </>
  ),
  evil_rogue: (
    <>
      <path class="brass" d="M54 39Q53 21 28 22 32 37 54 39z" />
      {ROGUES_MASK}
      <path class="brass" d="M47 68H53V75H61V80H55L50 103 45 80H39V75H47z" />
    </>
  ),
  // Sealed letters: with two wings, with one, and borne by a bat.
  senior_messenger: (
    <>
      <path
        class="brass"
        d="M48 51Q24 52 20 26 30 34 40 33 48 38 48 51zM52 51Q76 52 80 26 70 34 60 33 52 38 52 51z"
      />
      <Star x={50} y={25} size={8} />
      <Letter y={55} seal={WAX} />
    </>
  ),
  junior_messenger: (
    <>
      <path class="brass" d="M38 50Q38 24 72 22 68 31 59 33 64 36 66 35 60 44 51 43 48 50 38 50z" />
      <Letter y={54} seal={WAX} />
    </>
  ),
  evil_messenger: (
    <>
      <path
        class="brass"
        d="M20 28Q34 34 44 34L45 25 50 31 55 25 56 34Q66 34 80 28L75 45Q68 39 63 47 56 43 50 51 44 43 37 47 32 39 25 45z"
      />
      <Letter y={53} seal={<path class="brass edged" d="M50 11L58 19 50 28 42 19z" />} />
    </>
  ),
  // Merlin's eye, with nothing left to cloud it.
  merlin_pure: (
    <>
      <path
        class="line thin"
        d="M50 20V34M31 26L38 38M69 26L62 38M19 39L27 45M81 39L73 45M50 84V98M36 81L32 89M64 81L68 89"
      />
      <path d="M19 59Q50 29 81 59 50 89 19 59z" />
      <circle class="field" cx="50" cy="59" r="13" />
      <Star x={50} y={59} size={11} />
    </>
  ),
  // A queen's crown, over a heart that is divided.
  guinevere: (
    <>
      <path class="brass" d="M30 48L25 27 39 37 50 20 61 37 75 27 70 48z" />
      <path d="M48 63V95Q26 78 28 63 33 49 48 63z" />
      <path class="brass" d="M52 63V95Q74 78 72 63 67 49 52 63z" />
    </>
  ),
  // A cauldron, whose smoke hides what is in it.
  witch: (
    <>
      <path class="line" d="M38 46Q32 39 38 33M50 46Q43 37 50 30T50 19M62 46Q68 39 62 33" />
      <path d="M27 52H73V58H68Q76 72 63 83L66 91H60L57 86H43L40 91H34L37 83Q24 72 32 58H27z" />
      <Star x={50} y={71} size={9} look="field" />
    </>
  ),
  // Oberon's stag, blindfolded.
  hitberon: (
    <>
      {BASE_ART.oberon}
      <path class="brass edged" d="M36 64H64L63 75H37zM63 68L76 72 71 81z" />
    </>
  ),
  // A shut eye under a crooked star: he only dreams that he sees.
  melron: (
    <>
      <g transform="rotate(24 50 36)">
        <Star x={50} y={36} size={17} />
      </g>
      <path d="M19 60Q50 78 81 60 50 94 19 60z" />
      <path class="line" d="M30 75L25 82M43 80L41 89M57 80L59 89M70 75L75 82" />
    </>
  ),
  // Morgana's mirror, which shows only a sprig of herb.
  moregano: (
    <>
      <ellipse cx="50" cy="49" rx="23" ry="27" />
      <ellipse class="field" cx="50" cy="49" rx="17.5" ry="21.5" />
      <path
        class="brass"
        d="M50 31Q58 39 50 47 42 39 50 31zM49 57Q37 57 37 46 48 46 49 57zM51 57Q63 57 63 46 52 46 51 57zM49 47H51V67H49z"
      />
      <path d="M41 73H59Q53 80 53 86L56 95 50 103 44 95 47 86Q47 80 41 73z" />
    </>
  ),
  // Mordred's helm, with a dagger where the face would be.
  mordred_assassin: (
    <>
      {BASE_ART.mordred}
      <path class="brass edged" d="M46 44H54V53H66V61H56L50 105 44 61H34V53H46z" />
    </>
  ),
};
