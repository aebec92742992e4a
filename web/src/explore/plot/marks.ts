import type { Theme } from "../../chart/theme";
import type { Frame } from "./axes";
import { type Scene, labelOf } from "./scene";

type Context = CanvasRenderingContext2D;

/** Many sets share a pixel, and are drawn once. The smallest dots are squares, which cost less. */
function dots(ctx: Context, places: [number, number][], radius: number, color: string): void {
  const taken = new Set<number>();
  ctx.fillStyle = color;
  for (const [x, y] of places) {
    const cell = Math.round(x / 2) * 4096 + Math.round(y / 2);
    if (taken.has(cell)) continue;
    taken.add(cell);
    if (radius < 2) {
      ctx.fillRect(Math.round(x - radius), Math.round(y - radius), 2 * radius, 2 * radius);
      continue;
    }
    ctx.beginPath();
    ctx.arc(x, y, radius, 0, 2 * Math.PI);
    ctx.fill();
  }
}

function line(ctx: Context, places: [number, number][], color: string, dash: number[] = []): void {
  ctx.strokeStyle = color;
  ctx.setLineDash(dash);
  ctx.beginPath();
  for (const [x, y] of places) ctx.lineTo(x, y);
  ctx.stroke();
  ctx.setLineDash([]);
}

/** Writes each text beside its point, on the first side where it covers no mark or text. */
function labeller(ctx: Context, chartArea: Frame, marks: [number, number][], theme: Theme) {
  const taken = marks.map(([x, y]) => ({ left: x - 6, right: x + 6, y }));
  return (text: string, [x, middle]: [number, number], color: string): void => {
    const { width } = ctx.measureText(text);
    const sides = [0, 15, -15].flatMap((rise) =>
      (rise === 0 ? [x - 12 - width, x + 12] : [x - width / 2, x - 4 - width, x + 4]).map(
        (left) => ({ left, right: left + width, y: middle + rise }),
      ),
    );
    const box = sides.find(
      ({ left, right, y }) =>
        left > chartArea.left &&
        right < chartArea.right &&
        y < chartArea.bottom - 6 &&
        !taken.some(
          (other) => left < other.right && other.left < right && Math.abs(y - other.y) < 12,
        ),
    );
    if (!box) return;
    taken.push(box);
    ctx.lineWidth = 4;
    ctx.strokeStyle = theme.colorOf("surface");
    ctx.strokeText(text, box.left, box.y);
    ctx.fillStyle = color;
    ctx.fillText(text, box.left, box.y);
  };
}

export function drawMarks(ctx: Context, area: Frame, scene: Scene, theme: Theme): void {
  const at = area.locate;
  const [accent, published] = [theme.colorOf("accent"), theme.colorOf("published")];
  ctx.save();
  ctx.lineJoin = "round";
  dots(ctx, scene.outside.map(at).filter(area.contains), 1.5, `${theme.colorOf("edge")}66`);
  dots(ctx, scene.fitting.map(at), 2.5, `${accent}60`);

  const [limitX, limitY] = at({ x: scene.x.limit ?? NaN, y: scene.y.limit ?? NaN });
  const limit = (...ends: [number, number][]): void => {
    line(ctx, ends, theme.colorOf("error"), [5, 4]);
  };
  if (limitX > area.left && limitX < area.right) limit([limitX, area.top], [limitX, area.bottom]);
  if (limitY > area.top && limitY < area.bottom) limit([area.left, limitY], [area.right, limitY]);

  ctx.lineWidth = 2;
  line(ctx, scene.front.map(at), accent);
  dots(ctx, scene.front.map(at), 4, accent);
  ctx.fillStyle = published;
  for (const [x, y] of scene.references.map(at)) {
    ctx.fill(new Path2D(`M${x} ${y - 6}l6 6l-6 6l-6 -6z`));
  }
  ctx.strokeStyle = theme.text;
  for (const [x, y] of scene.pinned.map(at)) ctx.strokeRect(x - 5, y - 5, 10, 10);
  for (const [x, y] of scene.selected.map(at)) {
    ctx.beginPath();
    ctx.arc(x, y, 8, 0, 2 * Math.PI);
    ctx.stroke();
  }

  const label = labeller(
    ctx,
    area,
    [...scene.selected, ...scene.front, ...scene.references].map(at),
    theme,
  );
  ctx.textBaseline = "middle";
  ctx.font = `600 12px ${theme.font}`;
  for (const point of scene.selected) label(labelOf(point), at(point), theme.text);
  ctx.font = `12px ${theme.font}`;
  for (const point of scene.references) label(point.name, at(point), published);
  ctx.restore();
}
