import { PIECE_ART } from "./pieceArt";
import { ROLE_ART } from "./roleArt";

export const ADD_ON_ART = { ...ROLE_ART, ...PIECE_ART };
