import { Button } from "../ui/Button";
import { nameOf } from "./session";
import type { LocalMember } from "./useConnections";

interface WhoProps {
  question: string;
  among: LocalMember[];
  picked?: LocalMember;
  onPick(local: LocalMember): void;
}

/** Asks which of the people who share this device is meant. */
export function WhoOnDevice({ question, among, picked, onPick }: WhoProps) {
  return (
    <fieldset class="who">
      <legend>{question}</legend>
      <div class="chips">
        {among.map((local) => (
          <Button
            key={local.room.you}
            look="chip"
            pressed={local.room.you === picked?.room.you}
            onClick={() => onPick(local)}
          >
            <bdi>{nameOf(local)}</bdi>
          </Button>
        ))}
      </div>
    </fieldset>
  );
}
