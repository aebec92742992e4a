import { type MouseEvent, useLayoutEffect, useRef, useState } from "react";
import { SourceBadge } from "../../ui/SourceBadge";
import { useDarkScheme } from "../../ui/useDarkScheme";
import type { Frame } from "./axes";
import { type Hit, drawScatter, pointAt } from "./scatter";
import { type Scene, labelOf } from "./scene";

export function Plot({ scene, onSelect }: { scene: Scene; onSelect: (name: string) => void }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const frame = useRef<Frame>(undefined);
  const [pointed, setPointed] = useState<Hit & { scene: Scene; flip: boolean }>();
  // A tooltip from an earlier scene would show stale figures, perhaps in other units.
  const hovered = pointed?.scene === scene ? pointed : undefined;
  const dark = useDarkScheme();

  useLayoutEffect(() => {
    const element = canvas.current;
    if (!element) return undefined;
    const draw = (): void => {
      frame.current = drawScatter(element, scene);
    };
    // An observer also reports the first size, before the next frame is shown.
    const observer = new ResizeObserver(draw);
    observer.observe(element);
    document.fonts.addEventListener("loadingdone", draw);
    return () => {
      observer.disconnect();
      document.fonts.removeEventListener("loadingdone", draw);
    };
  }, [scene, dark]);

  const under = ({ nativeEvent: { offsetX, offsetY } }: MouseEvent) =>
    frame.current && pointAt(frame.current, scene, offsetX, offsetY);

  return (
    <div className="chart plot">
      <canvas
        ref={canvas}
        role="img"
        aria-label={`${scene.y.title} against ${scene.x.title}. The table lists the same sets.`}
        style={{ cursor: hovered && "pointer" }}
        onMouseMove={(event) => {
          const found = under(event);
          setPointed(
            found && { ...found, scene, flip: found.left > event.currentTarget.clientWidth / 2 },
          );
        }}
        onMouseLeave={() => {
          setPointed(undefined);
        }}
        onClick={(event) => {
          const point = under(event)?.point;
          if (point && !scene.references.includes(point)) onSelect(point.name);
        }}
      />
      {hovered && (
        <div
          className="tip"
          data-flip={hovered.flip}
          style={{ left: hovered.left, top: hovered.top }}
        >
          <code>{labelOf(hovered.point)}</code>
          <span>
            {scene.x.show(hovered.point.x)}, {scene.y.show(hovered.point.y)}{" "}
            <SourceBadge
              source={scene.references.includes(hovered.point) ? "published" : "predicted"}
            />
          </span>
        </div>
      )}
    </div>
  );
}
