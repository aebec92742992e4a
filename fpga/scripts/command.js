/**
 * Runs `main` on the script's arguments. A failure is one line, and exit status 2.
 * @param {string} usage
 * @param {(...words: string[]) => void} main
 */
export function command(usage, main) {
  const words = process.argv.slice(2);
  try {
    if (words.length !== main.length) throw new Error(`usage: node ${usage}`);
    main(...words);
  } catch (failure) {
    console.error(failure instanceof Error ? failure.message : failure);
    process.exitCode = 2;
  }
}
