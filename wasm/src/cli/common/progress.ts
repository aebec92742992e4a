import type { Progress } from "../../lib/trees/work.js";
import { printNote, showStatus } from "./output.js";
import { duration } from "./words.js";

const barWidth = 24;

/** Quick work shows nothing. A log gets fewer lines than a terminal gets redrawings. */
const milliseconds = { quiet: 500, redraw: 100, logLine: 10_000 };

export function progressBar(label: string): (progress: Progress) => void {
  let start = { time: 0, done: 0, total: 0 };
  let due = 0;
  return ({ done, total }) => {
    const now = performance.now();
    if (total !== start.total || done < start.done) {
      start = { time: now, done, total };
      due = now + milliseconds.quiet;
    }
    if (now < due || done === start.done) return;

    const secondsLeft = ((now - start.time) / 1000 / (done - start.done)) * (total - done);
    const figures = `${Math.floor((100 * done) / total)}%, about ${duration(secondsLeft)} left`;
    if (process.stderr.isTTY) {
      const bar = "#".repeat(Math.floor((barWidth * done) / total)).padEnd(barWidth, ".");
      showStatus(`${label} [${bar}] ${figures}`);
      due = now + milliseconds.redraw;
    } else {
      printNote(`${label}: ${figures}`);
      due = now + milliseconds.logLine;
    }
  };
}
