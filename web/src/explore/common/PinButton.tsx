import { mostPins } from "../state/address";

export interface Pins {
  names: string[];
  onChange: (names: string[]) => void;
}

export function PinButton({ algorithm, pins }: { algorithm: string; pins: Pins }) {
  const { names, onChange } = pins;
  const pinned = names.includes(algorithm);
  const full = !pinned && names.length >= mostPins;
  return (
    <button
      type="button"
      className="icon pin"
      aria-label={`Pin ${algorithm}`}
      title={full ? `At most ${mostPins} sets can be pinned` : pinned ? "Unpin" : "Pin to compare"}
      aria-pressed={pinned}
      disabled={full}
      onClick={() => {
        onChange(pinned ? names.filter((name) => name !== algorithm) : [...names, algorithm]);
      }}
    >
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d="M9 4h6l-.7 6 3.2 4h-11l3.2-4zM12 14v7" />
      </svg>
    </button>
  );
}
