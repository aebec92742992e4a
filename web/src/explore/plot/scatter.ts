import { readTheme } from "../../chart/theme";
import { type Frame, drawAxes } from "./axes";
import { drawMarks } from "./marks";
import { type Point, type Scene, setsOf } from "./scene";

const reachPixels = 16;

export interface Hit {
  point: Point;
  left: number;
  top: number;
}

/** Fills the canvas at its present size. */
export function drawScatter(canvas: HTMLCanvasElement, scene: Scene): Frame | undefined {
  const size = { width: canvas.clientWidth, height: canvas.clientHeight };
  canvas.width = size.width * devicePixelRatio;
  canvas.height = size.height * devicePixelRatio;
  const ctx = canvas.getContext("2d");
  if (!ctx) return undefined;
  ctx.scale(devicePixelRatio, devicePixelRatio);
  const theme = readTheme(canvas);
  const frame = drawAxes(ctx, size, scene, theme);
  drawMarks(ctx, frame, scene, theme);
  return frame;
}

/** The nearest point within reach. Of several in one place, the one drawn on top. */
export function pointAt(frame: Frame, scene: Scene, left: number, top: number): Hit | undefined {
  let [found, least]: [Hit | undefined, number] = [undefined, reachPixels];
  for (const point of [...scene.references, ...setsOf(scene)]) {
    const [x, y] = frame.locate(point);
    const distance = Math.hypot(x - left, y - top);
    if (distance < least && frame.contains([x, y])) {
      [found, least] = [{ point, left: x, top: y }, distance - 1.5];
    }
  }
  return found;
}
