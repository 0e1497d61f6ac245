// A ladder and what goes with it. These know players only by id, so they serve any league.
export { CareerView } from "./CareerView";
export { Highlights } from "./Highlights";
export { LadderTable } from "./LadderTable";
export { SoloRatingView } from "./SoloRatingView";
