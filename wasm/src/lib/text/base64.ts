// For PEM and for the entry points that import no package, so it uses the platform's decoder.

/** In chunks, because one `replace` keeps tens of bytes for each match until it ends. */
export function withoutSpace(text: string): string {
  return text.replace(/[^]{1,65536}/g, (chunk) => chunk.split(/\s+/).join(""));
}

/** RFC 4648, section 4, with or without padding. White space is skipped. */
export function fromBase64(text: string): Uint8Array | undefined {
  let binary: string;
  try {
    binary = atob(withoutSpace(text));
  } catch {
    return undefined;
  }
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}
