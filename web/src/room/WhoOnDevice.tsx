import { Button } from "../ui/Button";
import { nameOf } from "./session";
import type { Identity } from "./useConnections";

interface WhoProps {
  question: string;
  among: Identity[];
  picked?: Identity;
  onPick(identity: Identity): void;
}

/** Asks which of the people who share this device is meant. */
export function WhoOnDevice({ question, among, picked, onPick }: WhoProps) {
  return (
    <fieldset class="who">
      <legend>{question}</legend>
      <div class="chips">
        {among.map((identity) => (
          <Button
            key={identity.room.you}
            look="chip"
            pressed={identity.room.you === picked?.room.you}
            onClick={() => onPick(identity)}
          >
            <bdi>{nameOf(identity)}</bdi>
          </Button>
        ))}
      </div>
    </fieldset>
  );
}
