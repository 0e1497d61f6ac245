interface StarProps {
  x: number;
  y: number;
  size: number;
  look?: "brass" | "field";
}

export function Star({ x, y, size, look = "brass" }: StarProps) {
  return (
    <path
      class={look}
      transform={`translate(${x} ${y}) scale(${size / 10})`}
      d="M0-10L2-2 10 0 2 2 0 10-2 2-10 0-2-2z"
    />
  );
}
