import pLimit from "p-limit";
import { browserStore } from "../hub/browser-store.ts";
import { announceHeldChange } from "../hub/changes.ts";
import { heldPack } from "../hub/held-pack.ts";
import { FILES_AT_ONCE, type PackFiles } from "./pack-files.ts";

/** A held model's files, read as a site's are. */
export function heldFiles(id: string): Pick<PackFiles, "read" | "store"> {
  const [{ read }, inTurn] = [heldPack(browserStore, id, announceHeldChange), pLimit(FILES_AT_ONCE)];
  return {
    read: (file, onBytes) =>
      inTurn(async () => {
        const bytes = await read(file);
        onBytes?.(bytes.length);
        return bytes;
      }),
    store: async () => true,
  };
}
