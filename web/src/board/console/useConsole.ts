import { useState } from "react";
import type { OnLine } from "@leafsign/lab";

export const keptLines = 500;
const keptCharacters = 1000;

/** The latest lines in both directions, and the listener that collects them. */
export function useConsole(): [string[], OnLine] {
  const [lines, setLines] = useState<string[]>([]);
  const onLine: OnLine = (line, direction) => {
    const entry = `${direction === "sent" ? ">" : "<"} ${line.slice(0, keptCharacters)}`;
    setLines((earlier) => [...earlier.slice(1 - keptLines), entry]);
  };
  return [lines, onLine];
}
