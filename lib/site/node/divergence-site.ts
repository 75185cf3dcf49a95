import { messageOf } from "../../base/errors.ts";
import { taggerFiles } from "../../divergence/tagger/manifest.ts";
import { type EncoderPackOptions, ensureTaggerPack } from "../../divergence/tagger/node/packs.ts";
import { TAGGER_MANIFEST_PATH, TAGGER_STATUS_PATH, type TaggerStatus } from "../../divergence/tagger/site-tagger.ts";
import { localPath } from "../../model/node/catalog.ts";
import type { ModelFolder } from "../../model/node/model-folder.ts";
import { CORRUPTION_PATHS, filePath, MODELS_MOUNT } from "../../model/pack/layout.ts";
import { readBytes } from "../../node/files.ts";
import { type Site, textFile } from "./site.ts";

const LEFT_OUT =
  "This site was exported without the divergence tagger. To include it, run errata export again with its divergence option.";

const statusFile = (status: TaggerStatus): (() => Promise<Uint8Array>) => textFile(JSON.stringify(status));

/** All that the divergence page fetches. The tagger's pack is built first, if need be. */
async function pageData(models: ModelFolder, folder: string, options: EncoderPackOptions): Promise<Site> {
  const manifest = await ensureTaggerPack(models, folder, options);
  const paths = [...CORRUPTION_PATHS, ...taggerFiles(manifest).map((file) => MODELS_MOUNT + filePath(file))];
  const site: Site = new Map(paths.map((path) => [path, () => readBytes(localPath(models, path))]));
  return site.set(TAGGER_MANIFEST_PATH, textFile(JSON.stringify(manifest)));
}

/** For an export. With no tagger's folder, the page says that it was left out. */
export async function exportedTagger(
  models: ModelFolder,
  folder: string | undefined,
  options: EncoderPackOptions,
): Promise<Site> {
  if (!folder) return new Map([[TAGGER_STATUS_PATH, statusFile({ state: "unavailable", reason: LEFT_OUT })]]);
  return (await pageData(models, folder, options)).set(TAGGER_STATUS_PATH, statusFile({ state: "ready" }));
}

/**
 * For a server. Asking for the status starts the build, and the tagger's files join the site when it ends. A failure
 * is told once, and the next request tries again.
 */
export function taggerOnDemand(models: ModelFolder, folder: string): Site {
  let status: TaggerStatus | null = null;

  async function build(): Promise<TaggerStatus> {
    try {
      const data = await pageData(models, folder, {
        onProgress: (progress) => (status = { state: "building", progress }),
      });
      for (const [path, read] of data) site.set(path, read);
      return { state: "ready" };
    } catch (error) {
      const cause = messageOf(error).replace("Run the command again", "Try again");
      return { state: "unavailable", reason: `The server could not build the tagger. ${cause}` };
    }
  }

  function nextStatus(): Promise<Uint8Array> {
    if (!status) void build().then((outcome) => (status = outcome));
    const told: TaggerStatus = status ?? { state: "building" };
    status = told.state === "unavailable" ? null : told;
    return statusFile(told)();
  }

  const site: Site = new Map([[TAGGER_STATUS_PATH, nextStatus]]);
  return site;
}
