// A file that the user chose, as the package's readers take it.
import type { InputFile } from "@leafsign/lib";
import type { OnFraction } from "../worker/job";

const chunkBytes = 4 * 1024 * 1024;

async function* chunksOf(file: File, onProgress?: OnFraction): AsyncGenerator<Uint8Array> {
  try {
    for (let offset = 0; offset < file.size; offset += chunkBytes) {
      onProgress?.(offset / file.size);
      yield new Uint8Array(await file.slice(offset, offset + chunkBytes).arrayBuffer());
    }
  } catch (cause) {
    const message = `cannot read ${file.name}: if it was changed or moved, choose it again`;
    throw new Error(message, { cause });
  }
}

export function inputFile(file: File, onProgress?: OnFraction): InputFile {
  return { name: file.name, size: file.size, chunks: chunksOf(file, onProgress) };
}
