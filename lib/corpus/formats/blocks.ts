import { skipped, type SkippedEntry } from "../entry.ts";
import { isBlank, type Line } from "../lines/lines.ts";

const MAX_BLOCK_LINES = 2_000;

/**
 * Groups the lines of a format that spends several on a sentence. A block ends where `startsBlock` says that the next
 * begins, not at a blank line, so that doubled or lost blank lines change nothing.
 */
export async function* readBlocks(
  lines: AsyncIterable<Line>,
  startsBlock: (line: Line, previous: Line) => boolean,
): AsyncGenerator<Line[] | SkippedEntry> {
  let block: Line[] = [];
  let previous: Line | undefined;
  for await (const line of lines) {
    if (isBlank(line)) continue;
    if (previous && startsBlock(line, previous)) {
      yield checked(block);
      block = [];
    }
    if (block.length <= MAX_BLOCK_LINES) block.push(line);
    previous = line;
  }
  if (block.length > 0) yield checked(block);
}

function checked(block: Line[]): Line[] | SkippedEntry {
  for (const line of block) if (line.fault) return skipped(line.number, line.fault);
  if (block.length <= MAX_BLOCK_LINES) return block;
  return skipped(block[0].number, `a sentence of more than ${MAX_BLOCK_LINES.toLocaleString("en")} lines`);
}
