interface ChartProps {
  /** In percent, by moment. */
  values: number[];
  moment: number;
  /** The moments at which a quest ended. */
  marks: number[];
  label: string;
  kind: "evil" | "merlin";
}

/** One line over the game. Each player has their own, since ten in one chart could not be read. */
export function Chart({ values, moment, marks, label, kind }: ChartProps) {
  const width = Math.max(values.length - 1, 1);
  const line = values.map((value, at) => `${at},${100 - value}`).join(" ");
  return (
    <svg
      class={`chart ${kind}`}
      viewBox={`0 -4 ${width} 108`}
      preserveAspectRatio="none"
      role="img"
      aria-label={label}
    >
      <polygon points={`0,100 ${line} ${values.length - 1},100`} />
      <path class="marks" d={marks.map((at) => `M${at} -4V104`).join("")} />
      <polyline points={line} />
      <path class="now" d={`M${moment} -4V104`} />
    </svg>
  );
}
