import { posix } from "node:path";
import type { Site } from "./site.ts";

/** The bundler names a script by a hash, so the one that starts the builder's Worker is known by its messages. */
const STARTS_BUILDER = "The Worker that adds models";
/** The same for the dialog that trains probes, and the script that starts its Worker. */
const STARTS_LEARNER = ["Probes learn, at each layer of", "The probes were trained, but not kept"];

/** The scripts that only adding a model or training probes needs: those, and all that nothing but they refer to. */
export async function builderScripts(site: Site): Promise<Set<string>> {
  const texts = new Map<string, string>();
  for (const [path, read] of site)
    if (/^_next\/.*\.js$|\.html$/.test(path)) texts.set(path, new TextDecoder().decode(await read()));
  const holding = (text: string): string[] => [...texts].flatMap(([path, own]) => (own.includes(text) ? path : []));

  const found = new Set([STARTS_BUILDER, ...STARTS_LEARNER].flatMap(holding));
  for (const script of found) {
    for (const path of texts.keys()) {
      const name = posix.basename(path);
      if (texts.get(script)!.includes(name) && holding(name).every((user) => user === path || found.has(user)))
        found.add(path);
    }
  }
  return found;
}
