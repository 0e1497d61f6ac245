// Drawn on a 24 by 24 grid.
const LINES = {
  check: "M5 12.5l4.5 4.5L19 7.5",
  cross: "M6.5 6.5l11 11M17.5 6.5l-11 11",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  up: "M6 15l6-6 6 6",
  down: "M6 9l6 6 6-6",
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  menu: "M4 7h16M4 12h16M4 17h16",
  eye: "M2 12q10-13 20 0-10 13-20 0zM12 9a3 3 0 1 0 .01 0",
  grid: "M4 5h16v14H4zM4 10h16M4 14.5h16M9.5 5v14M15 5v14",
  chat: "M4 5h16v11h-9l-4.5 4v-4H4z",
  book: "M12 6.5Q8 4 3 5v13q5-1 9 1.5Q16 17 21 18V5q-5-1-9 1.5v13",
  globe: "M12 3a9 9 0 1 0 .01 0M3 12h18M12 3q-8 9 0 18 8-9 0-18",
  bot: "M5 9h14v10H5zM12 9V5M10.5 5h3M9 13v2M15 13v2",
  away: "M15 4a8.5 8.5 0 1 0 5 11 7.5 7.5 0 0 1-5-11z",
  clock: "M12 3a9 9 0 1 0 .01 0M12 7v5l3.5 2",
  hourglass: "M7 4h10M7 20h10M8 4q0 5 4 8-4 3-4 8M16 4q0 5-4 8 4 3 4 8",
  pause: "M8.5 6v12M15.5 6v12",
  play: "M8 5.5v13l11-6.5z",
  repeat: "M5 12a7 7 0 1 0 2.5-5.4L5 9M5 4.5V9h4.5",
  lock: "M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 0 1 7 0v3",
  screen: "M3 5h18v11H3zM8 20h8M12 16v4",
  phone: "M7 3h10v18H7zM11 18h2",
  link: "M10 14l4-4M9 10.5l-3 3a3.2 3.2 0 0 0 4.5 4.5l3-3M15 13.5l3-3A3.2 3.2 0 0 0 13.5 6l-3 3",
  voice: "M4 10v4h3l5 4V6l-5 4zM15.5 9.5q2 2.5 0 5M18 7q4 5 0 10",
  people: "M9 5a3 3 0 1 0 .01 0M3 19q0-5 6-5t6 5M15.5 5.5a3 3 0 0 1 0 5M17.5 14.5Q21 15.5 21 19",
  swap: "M4 8h15l-3.5-3.5M20 16H5l3.5 3.5",
  leave: "M10 4H5v16h5M10 12h10M16 8l4 4-4 4",
  send: "M4 12L20 4l-5 16-3.5-6.5zM11.5 13.5L20 4",
  pencil: "M4 20l1-4L16 5l3 3L8 19zM14 7l3 3",
  lady: "M3 7q3-3.5 6 0t6 0 6 0M3 12q3-3.5 6 0t6 0 6 0M3 17q3-3.5 6 0t6 0 6 0",
  sword: "M20 4L8.5 15.5M5.5 12.5l6 6M8.5 15.5L4 20",
  card: "M7 4h10v16H7zM12 12v.01",
  download: "M12 4v11M7 10.5l5 5 5-5M5 20h14",
  warning: "M12 4l9 16H3zM12 10v4M12 17v.01",
  hidden: "M8 8.5a4 4 0 1 1 6 3.5q-2 1-2 3M12 19v.01",
  target: "M12 4a8 8 0 1 0 .01 0M12 9a3 3 0 1 0 .01 0M12 2v4M12 18v4M2 12h4M18 12h4",
};

const SOLIDS = {
  // A thumb, up or down.
  for_team: "M2 10h4v11H2zM8 10l4-8q3 0 2.5 4L14 9h6q2.5.5 2 3l-1.5 7q-.5 2-2.5 2H8z",
  against_team: "M2 14h4V3H2zM8 14l4 8q3 0 2.5-4L14 15h6q2.5-.5 2-3l-1.5-7Q20 3 18 3H8z",
  crown: "M3 7l4.8 4.5L12 4l4.2 7.5L21 7l-1.8 10H4.8zM5 18.5h14V21H5z",
  shield: "M12 2.5q4 2.3 8 2.5v6.5q0 6.5-8 10.5-8-4-8-10.5V5q4-.2 8-2.5z",
  dagger: "M10.5 2h3v4H18v2.5h-3.5V16L12 23l-2.5-7V8.5H6V6h4.5z",
  // Good is the grail and evil is the flame, so that neither rests on its colour.
  good: "M5.5 3h13q0 8.5-5 10.5v4l4 2V21h-11v-1.5l4-2v-4q-5-2-5-10.5z",
  evil: "M13 1.5q0 4 3.5 7.5 3 3 3 6a7.5 7.5 0 0 1-15 0q0-3.5 2.5-6 .5 3 2.5 3.5Q8 6 13 1.5z",
  magic:
    "M2 20L13 9l2 2L4 22zM17.5 1l1.5 4 4 1.5L19 8l-1.5 4L16 8l-4-1.5L16 5zM7 3l1 2 2 1-2 1-1 2-1-2-2-1 2-1z",
  rogue:
    "M1 8q5.5-3 11 0 5.5-3 11 0 0 9-6.5 9-3 0-4.5-3-1.5 3-4.5 3Q1 17 1 8zM4.5 10.5q2.5 4 5.5 1.5-2.5-3.5-5.5-1.5zM19.5 10.5q-3-2-5.5 1.5 3 2.5 5.5-1.5z",
  message: "M2 5h20l-10 8zM2 7.5l10 8 10-8V19H2z",
  star: "M12 1.5l2.6 7.9 7.9 2.6-7.9 2.6L12 22.5l-2.6-7.9L1.5 12l7.9-2.6z",
};

export type IconName = keyof typeof LINES | keyof typeof SOLIDS;

/** Always beside words, or inside something that has a label. */
export function Icon({ name }: { name: IconName }) {
  const solid = name in SOLIDS;
  const outline = solid ? SOLIDS[name as keyof typeof SOLIDS] : LINES[name as keyof typeof LINES];
  return (
    <svg class={solid ? "icon solid" : "icon"} viewBox="0 0 24 24" aria-hidden="true">
      <path d={outline} />
    </svg>
  );
}
