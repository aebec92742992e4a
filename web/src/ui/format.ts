const locale = "en-US";
const grouped = new Intl.NumberFormat(locale);
const compact = new Intl.NumberFormat(locale, { notation: "compact", maximumSignificantDigits: 3 });

/** English counts thousands and billions as K and B. */
const siPrefixes: Record<string, string> = { K: "k", B: "G" };

export function formatCount(count: number): string {
  return grouped.format(count);
}

/** Such as "1.09 M". */
export function formatShortCount(count: number): string {
  return compact.format(count).replace(/[KMBT]$/, (letter) => ` ${siPrefixes[letter] ?? letter}`);
}

export function formatFileSize(bytes: number): string {
  return `${formatShortCount(bytes)}${bytes < 1000 ? " " : ""}B`;
}

export function formatDifference(ratio: number): string {
  return `${ratio < 1 ? "−" : "+"}${Math.abs(100 * (ratio - 1)).toFixed(1)}%`;
}

export function plural(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;
}

export function asList(items: string[]): string {
  return new Intl.ListFormat("en-GB").format(items);
}

/** The library's messages are clauses, made to follow "leafsign: ". */
export function asSentence(clause: string): string {
  return clause.charAt(0).toUpperCase() + clause.slice(1) + (clause.endsWith(".") ? "" : ".");
}
