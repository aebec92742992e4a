// A thread that builds subtrees. It gets a copy of the signer's whole memory, so it needs to know
// nothing about keys or trees.
import { type Engine, compiledEngine } from "../binding/engine.js";
import { type Thread, type ThreadPort, startThread } from "./threads.js";

type Request =
  | { kind: "start"; module: WebAssembly.Module; memory: ArrayBuffer }
  | { kind: "make"; number: number; size: number }
  | { kind: "wipe" };

function serve(port: ThreadPort<Request>): void {
  let core: Engine["exports"];
  port.onmessage = ({ data }) => {
    if (data.kind === "start") {
      // Building a subtree calls only one import, which asks whether to continue.
      const host = new Proxy({}, { get: () => Boolean.bind(null, true) });
      core = new WebAssembly.Instance(data.module, { host }).exports as unknown as typeof core;
      core.memory.grow((data.memory.byteLength - core.memory.buffer.byteLength) / 65536);
      new Uint8Array(core.memory.buffer).set(new Uint8Array(data.memory));
      new Uint8Array(data.memory).fill(0);
      port.postMessage(null);
    } else if (data.kind === "make") {
      if (core.makeSubtree(data.number) !== 0) throw new Error("the subtree was not built");
      port.postMessage(new Uint8Array(core.memory.buffer, core.window(), data.size).slice());
    } else {
      new Uint8Array(core.memory.buffer).fill(0);
      port.postMessage(null);
    }
  };
}

export class SubtreeThread {
  private readonly thread: Thread<Request> = startThread(serve);

  /** `engine` must be aimed at the tree. */
  async start(engine: Engine): Promise<void> {
    const memory = engine.heap.slice().buffer;
    await this.thread.ask({ kind: "start", module: compiledEngine(), memory }, [memory]);
  }

  async make(number: number, size: number): Promise<Uint8Array> {
    return (await this.thread.ask({ kind: "make", number, size })) as Uint8Array;
  }

  async wipe(): Promise<void> {
    await this.thread.ask({ kind: "wipe" });
  }

  stop(): void {
    this.thread.stop();
  }
}
