/** In pieces, because one `replace` keeps tens of bytes for each match until it ends. */
function withoutSpace(text: string): string {
  return text.replace(/[^]{1,65536}/g, (piece) => piece.split(/\s+/).join(""));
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

/** The alphabet of section 5 too. For short text: each replacement costs memory. */
export function fromAnyBase64(text: string): Uint8Array | undefined {
  return fromBase64(text.replaceAll("-", "+").replaceAll("_", "/"));
}

export function toBase64(bytes: Uint8Array): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}
