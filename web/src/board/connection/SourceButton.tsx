import { useId } from "react";

interface Props {
  action: string;
  summary: string;
  whyUnavailable?: string;
  onClick: () => void;
}

export function SourceButton({ action, summary, whyUnavailable, onClick }: Props) {
  const hintId = useId();
  return (
    <div className="transport">
      <button
        type="button"
        disabled={whyUnavailable !== undefined}
        aria-describedby={hintId}
        onClick={onClick}
      >
        {action}
      </button>
      <p id={hintId} className="hint">
        {whyUnavailable ?? summary}
      </p>
    </div>
  );
}
