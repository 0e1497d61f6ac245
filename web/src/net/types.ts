// Names for parts of the generated types that the API's description leaves unnamed.
import type * as api from "../generated/api";

export type Phrase = api.Said["phrase"];
export type PlotCard = api.PlotGiven["card"];
export type LoyaltyCard = api.LoyaltyTurned["card"];

type WithoutId<Each> = Each extends unknown ? Omit<Each, "id"> : never;

/** A command as a component gives it. Its id is added when it is sent. */
export type Command = WithoutId<api.Command>;

export type SettingsChange = Omit<api.Configure, "type" | "id">;

/** The server's refusal, or `offline` where there was no answer at all. */
export class Refused extends Error {
  constructor(
    readonly code: string,
    readonly details: api.Refused["details"] = {},
  ) {
    super(code);
  }
}
