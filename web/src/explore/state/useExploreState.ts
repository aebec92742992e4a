import { useEffect, useState } from "react";
import { type ExploreState, firstState, readAddress, writeAddress } from "./address";

/** Safari allows a page only a hundred new addresses in ten seconds. */
const debounceMilliseconds = 150;

/** The state follows the address, and the address follows each change that the user makes. */
export function useExploreState(active: boolean) {
  const [{ state, complaints, changed }, setAll] = useState(() => ({
    ...readAddress(location.hash, firstState),
    changed: false,
  }));

  useEffect(() => {
    const follow = (): void => {
      setAll((now) => ({ ...readAddress(location.hash, now.state), changed: false }));
    };
    window.addEventListener("hashchange", follow);
    return () => {
      window.removeEventListener("hashchange", follow);
    };
  }, []);

  useEffect(() => {
    if (!active || !changed) return undefined;
    const { hash } = location;
    const timer = setTimeout(() => {
      // The user may have followed a link whose hashchange event has not fired yet.
      if (location.hash === hash) history.replaceState(null, "", writeAddress(state));
    }, debounceMilliseconds);
    return () => {
      clearTimeout(timer);
    };
  }, [active, changed, state]);

  function change(changes: Partial<ExploreState>): void {
    setAll((now) => ({ state: { ...now.state, ...changes }, complaints: [], changed: true }));
  }

  return { state, complaints, change };
}

export type Exploration = ReturnType<typeof useExploreState>;
