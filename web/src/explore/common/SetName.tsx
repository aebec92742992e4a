import type { Candidate } from "@leafsign/lab";
import { ResearchBadge } from "../../ui/ResearchBadge";

interface Props {
  candidate: Candidate;
  /** Makes the name a button. */
  onSelect?: (name: string) => void;
}

export function SetName({ candidate: { algorithm, research }, onSelect }: Props) {
  return (
    <span className="set-name">
      {onSelect ? (
        <button
          type="button"
          className="link"
          onClick={() => {
            onSelect(algorithm);
          }}
        >
          {algorithm}
        </button>
      ) : (
        <span>{algorithm}</span>
      )}
      {research && <ResearchBadge />}
    </span>
  );
}
