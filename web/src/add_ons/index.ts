export { AddOnRules } from "./AddOnRules";
export { AddOnsInPlay } from "./InPlay";
export { NarratorAddOns } from "./NarratorAddOns";
export { Shelf } from "./Shelf";
