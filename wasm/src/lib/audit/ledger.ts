// The leaves that signatures have used, and whose signatures they are.
//
// A signature does not name its key. But its top path ends in a child of the root, which all
// signatures from the other half of that tree share. So one that verifies settles all of its half:
// those with the same node are this key's, and those with another are not.
import { toHex } from "../util/bytes.js";
import { sha256 } from "../binding/digest.js";
import { bytesAt, leafAt, parameterSet } from "../binding/parameter-set.js";
import { type Fitted, topLevelVerifies } from "./key.js";

export interface Reuse {
  /** 0 is the top tree. */
  level: number;
  /** Counted across all trees of the level. At the lowest level it is the signature number. */
  leaf: bigint;
  /** One signature for each different thing that the leaf signed. */
  names: string[];
}

export type Owner = "this key" | "another key" | "unknown";

/** Half of some key's top tree. */
interface Half {
  side: bigint;
  /** How many of its signatures could still be this key's. */
  unrefuted: number;
}

export interface Entry {
  name: string;
  index: bigint;
  half: Half;
  isRefuted: boolean;
}

interface Leaf {
  level: number;
  leaf: bigint;
  half: Half;
  /** The first name under the digest of each one-time signature. */
  uses: Map<string, string>;
}

export class Ledger {
  readonly entries: Entry[] = [];
  private readonly halves = new Map<string, Half>();
  private readonly ownHalves = new Set<Half>();
  private readonly leaves = new Map<string, Leaf>();

  add(name: string, fitted: Fitted): Entry {
    const { signature, index } = fitted;
    const { levels } = parameterSet(fitted.algorithm);
    const [top] = levels;
    if (!top) throw new Error("a set has at least one level");
    const side = leafAt(top, index) >> BigInt(top.height - 1);
    const id = `${side} ${toHex(bytesAt(signature, top.path).subarray(-top.path.size / top.height))}`;
    const half = this.halves.get(id) ?? { side, unrefuted: 0 };
    this.halves.set(id, half);
    half.unrefuted++;

    for (const level of levels) {
      const leaf = leafAt(level, index);
      const place = `${id} ${level.depth} ${leaf} ${toHex(sha256(bytesAt(signature, level.path)))}`;
      const found = this.leaves.get(place) ?? { level: level.depth, leaf, half, uses: new Map() };
      const use = toHex(sha256(bytesAt(signature, level.oneTime)));
      if (!found.uses.has(use)) found.uses.set(use, name);
      this.leaves.set(place, found);
    }

    const entry = { name, index, half, isRefuted: false };
    this.entries.push(entry);
    const verdict = this.isOpen(entry) ? topLevelVerifies(fitted) : undefined;
    if (verdict !== undefined) this.record(entry, verdict);
    return entry;
  }

  /** A failure counts only with a message that is certainly the signature's own. */
  record(entry: Entry, isValid: boolean): void {
    if (isValid) this.ownHalves.add(entry.half);
    else if (!entry.isRefuted) {
      entry.isRefuted = true;
      entry.half.unrefuted--;
    }
  }

  /** Whether verifying it could still tell anything. */
  isOpen({ half }: Entry): boolean {
    return !this.isSettled(half);
  }

  ownerOf({ half }: { half: Half }): Owner {
    if (this.ownHalves.has(half)) return "this key";
    return this.isSettled(half) || half.unrefuted === 0 ? "another key" : "unknown";
  }

  reusesBy(...owners: Owner[]): Reuse[] {
    return [...this.leaves.values()]
      .filter((leaf) => leaf.uses.size > 1 && owners.includes(this.ownerOf(leaf)))
      .map(({ level, leaf, uses }) => ({ level, leaf, names: [...uses.values()] }));
  }

  entriesBy(owner: Owner): Entry[] {
    return this.entries.filter((entry) => this.ownerOf(entry) === owner);
  }

  private isSettled({ side }: Half): boolean {
    return [...this.ownHalves].some((own) => own.side === side);
  }
}
