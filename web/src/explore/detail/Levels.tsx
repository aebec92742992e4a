import { lmsHashes } from "@leafsign/lab";
import { ParameterFields } from "./ParameterFields";
import { type LmsLevel, type Parameters } from "./set-names";

const mostLevels = 8;

export function Levels({
  set,
  onChange,
}: {
  set: Extract<Parameters, { family: "LMS" | "HSS" }>;
  onChange: (set: Parameters) => void;
}) {
  const { levels } = set;
  const change = (changed: LmsLevel[]): void => {
    onChange({ ...set, levels: changed });
  };
  return (
    <div className="levels">
      {levels.map((level, depth) => (
        <div key={depth} className="parameters" role="group" aria-label={`Level ${depth + 1}`}>
          <ParameterFields
            values={level}
            fields={[
              ["hash", "Hash", lmsHashes],
              ["h", "Height", [5, 10, 15, 20, 25]],
              ["w", "Winternitz bits", [1, 2, 4, 8]],
            ]}
            onChange={(changed) => {
              // As in a set's name, a level's hash also applies to the levels below it.
              const follows = (other: LmsLevel, i: number) =>
                i > depth && other.hash === level.hash;
              change(
                levels.map((other, i) =>
                  i === depth
                    ? changed
                    : follows(other, i)
                      ? { ...other, hash: changed.hash }
                      : other,
                ),
              );
            }}
          />
          {depth > 0 && (
            <button
              type="button"
              className="icon"
              aria-label={`Remove level ${depth + 1}`}
              onClick={() => {
                change(levels.filter((_, i) => i !== depth));
              }}
            >
              ×
            </button>
          )}
          {depth === levels.length - 1 && levels.length < mostLevels && (
            <button
              type="button"
              onClick={() => {
                change([...levels, level]);
              }}
            >
              Add a level
            </button>
          )}
        </div>
      ))}
    </div>
  );
}
