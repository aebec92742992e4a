// The leaves that signatures have used, and whose signatures they are.
//
// A signature does not name its key. But the last node of its top authentication path is a child
// of the root, and is the same for every signature from that half of the tree. So one signature
// that verifies attributes its whole half: the same node means this key, and any other does not.
import { toHex } from "../util/bytes.js";
import { sha256 } from "../binding/digest.js";
import { bytesAt, layoutOf, leafAt } from "../binding/layout.js";
import { type KeyedSignature, topLevelVerifies } from "./key.js";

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

  add(name: string, keyed: KeyedSignature): Entry {
    const { signature, index } = keyed;
    const levels = layoutOf(keyed.set);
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
    const verdict = this.isOpen(entry) ? topLevelVerifies(keyed) : undefined;
    if (verdict !== undefined) this.record(entry, verdict);
    return entry;
  }

  /** Record a failure only if the message is certainly the one that was signed. */
  record(entry: Entry, isValid: boolean): void {
    if (isValid) this.ownHalves.add(entry.half);
    else if (!entry.isRefuted) {
      entry.isRefuted = true;
      entry.half.unrefuted--;
    }
  }

  /** Whether verifying it could still show whose it is. */
  isOpen({ half }: Entry): boolean {
    return !this.isResolved(half);
  }

  ownerOf({ half }: { half: Half }): Owner {
    if (this.ownHalves.has(half)) return "this key";
    return this.isResolved(half) || half.unrefuted === 0 ? "another key" : "unknown";
  }

  reusesBy(...owners: Owner[]): Reuse[] {
    return [...this.leaves.values()]
      .filter((leaf) => leaf.uses.size > 1 && owners.includes(this.ownerOf(leaf)))
      .map(({ level, leaf, uses }) => ({ level, leaf, names: [...uses.values()] }));
  }

  entriesBy(owner: Owner): Entry[] {
    return this.entries.filter((entry) => this.ownerOf(entry) === owner);
  }

  private isResolved({ side }: Half): boolean {
    return [...this.ownHalves].some((own) => own.side === side);
  }
}
