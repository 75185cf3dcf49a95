/** The longest rule that matches at `start`: how many characters it takes, and what it writes in their place. */
export type Charsmap = (characters: string[], start: number) => { length: number; text: string } | null;

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** SentencePiece's compiled rules: a length, a double-array trie over UTF-8, then zero-terminated replacements. */
export function readCharsmap(blob: Uint8Array): Charsmap {
  if (blob.length === 0) return () => null;
  const view = new DataView(blob.buffer, blob.byteOffset, blob.byteLength);
  const replacements = blob.subarray(4 + view.getUint32(0, true));

  const unit = (node: number): number => view.getUint32(4 + 4 * node, true);
  const label = (node: number): number => unit(node) & 0x800000ff;
  const children = (node: number): number => node ^ ((unit(node) >>> 10) << ((unit(node) & 0x200) >>> 6));
  const endsRule = (node: number): boolean => (unit(node) & 0x100) !== 0;

  function replacement(node: number): string {
    const offset = unit(children(node)) & 0x7fffffff;
    return decoder.decode(replacements.subarray(offset, replacements.indexOf(0, offset)));
  }

  return (characters, start) => {
    let longest: ReturnType<Charsmap> = null;
    let node = 0;
    for (let end = start; end < characters.length; end++) {
      const code = characters[end].charCodeAt(0);
      for (const byte of code < 0x80 ? [code] : encoder.encode(characters[end])) {
        node = children(node) ^ byte;
        if (label(node) !== byte) return longest;
      }
      if (endsRule(node)) longest = { length: end + 1 - start, text: replacement(node) };
    }
    return longest;
  };
}
