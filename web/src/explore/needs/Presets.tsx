import { type Needs, needNames, presets } from "@leafsign/lab";

export function Presets({ needs, onChoose }: { needs: Needs; onChoose: (needs: Needs) => void }) {
  return (
    <div className="chips" role="group" aria-label="Presets">
      {Object.values(presets).map((preset) => (
        <button
          key={preset.title}
          type="button"
          aria-pressed={needNames.every((name) => needs[name] === preset.needs[name])}
          onClick={() => {
            onChoose(preset.needs);
          }}
        >
          {preset.title}
        </button>
      ))}
    </div>
  );
}
