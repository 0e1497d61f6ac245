// Finds room for a speech bubble beside a seat, where it hides nothing.

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export interface Placement extends Box {
  /** The side of the seat that the bubble is on. */
  side: "above" | "below" | "left" | "right";
}

// In pixels, between the bubble and whatever is next to it. Its tail fits in this.
const GAP = 6;
// How far along the bubble's edge the middle of the seat may be.
const ALIGNMENTS = [0.5, 0.35, 0.65, 0.2, 0.8];

/** The free place beside `seat` that is nearest to the middle of `within`, if there is one. */
export function placeBeside(
  seat: Box,
  size: { width: number; height: number },
  within: Box,
  taken: Box[],
): Placement | undefined {
  const { width, height } = size;
  const at = (side: Placement["side"], left: number, top: number): Placement => {
    return { side, left, top, right: left + width, bottom: top + height };
  };
  const [x, y] = middleOf(seat);
  for (const share of ALIGNMENTS) {
    const free = [
      at("above", x - share * width, seat.top - GAP - height),
      at("below", x - share * width, seat.bottom + GAP),
      at("left", seat.left - GAP - width, y - share * height),
      at("right", seat.right + GAP, y - share * height),
    ].filter((place) => isInside(place, within) && !taken.some((box) => overlaps(place, box)));
    if (free.length > 0) {
      return free.sort((one, other) => distance(one, within) - distance(other, within))[0];
    }
  }
  return undefined;
}

export function boxAround(boxes: Box[]): Box {
  return {
    left: Math.min(...boxes.map(({ left }) => left)),
    top: Math.min(...boxes.map(({ top }) => top)),
    right: Math.max(...boxes.map(({ right }) => right)),
    bottom: Math.max(...boxes.map(({ bottom }) => bottom)),
  };
}

export function middleOf({ left, top, right, bottom }: Box): [number, number] {
  return [(left + right) / 2, (top + bottom) / 2];
}

function distance(one: Box, other: Box): number {
  const [[x, y], [otherX, otherY]] = [middleOf(one), middleOf(other)];
  return Math.hypot(x - otherX, y - otherY);
}

function isInside(inner: Box, outer: Box): boolean {
  const across = inner.left >= outer.left && inner.right <= outer.right;
  return across && inner.top >= outer.top && inner.bottom <= outer.bottom;
}

function overlaps(one: Box, other: Box): boolean {
  const across = one.left < other.right && other.left < one.right;
  return across && one.top < other.bottom && other.top < one.bottom;
}
