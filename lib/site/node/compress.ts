import { promisify } from "node:util";
import { constants, gzip } from "node:zlib";

/** Pages, scripts, JSON and the runtime, which all shrink to a third or less. */
export const SHRINKS_WELL = /\.(wasm|m?js|json|css|html)$/;

/** A pack's files. They shrink by a tenth. */
export const PACK_FILE = /\.bin$/;

export function compress(path: string, bytes: Uint8Array): Promise<Uint8Array> {
  // Weights repeat no run of bytes, so a search for one would only take time.
  const strategy = PACK_FILE.test(path) ? constants.Z_HUFFMAN_ONLY : constants.Z_DEFAULT_STRATEGY;
  return promisify(gzip)(bytes, { level: constants.Z_BEST_SPEED, strategy });
}
