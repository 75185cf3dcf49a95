import { existsSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { checksum } from "../../../base/checksum.ts";
import { UserError } from "../../../base/errors.ts";
import type { OnProgress } from "../../../base/progress.ts";
import { buildEncoderPack, type EncoderBuildOptions } from "../../../model/build/encoder.ts";
import { familyOf } from "../../../model/build/families/index.ts";
import { withAdapter } from "../../../model/checkpoint/adapter.ts";
import type { Checkpoint } from "../../../model/checkpoint/checkpoint.ts";
import { ADAPTER_CONFIG, ADAPTER_WEIGHTS, openAdapter } from "../../../model/checkpoint/node/adapter-folder.ts";
import { folderRevision, openCheckpoint } from "../../../model/checkpoint/node/checkpoint-folder.ts";
import { downloadCheckpoint } from "../../../model/checkpoint/node/hub.ts";
import { openSafetensors } from "../../../model/checkpoint/node/safetensors.ts";
import { openSource, type Origin, parseOrigin } from "../../../model/node/checkpoint-source.ts";
import type { ModelFolder } from "../../../model/node/model-folder.ts";
import { nodeRuntime } from "../../../model/node/runtime.ts";
import { type EncoderManifest, parseEncoderManifest } from "../../../model/pack/encoder-manifest.ts";
import { encoderPath } from "../../../model/pack/layout.ts";
import { allFiles, type PackFile, type Precision } from "../../../model/pack/manifest.ts";
import { fileChecksum, readJson, writeWhole } from "../../../node/files.ts";
import { packagePath } from "../../../node/home.ts";
import { buildTaggerPack } from "../build.ts";
import { DEFAULT_ENCODER } from "../default-encoder.ts";
import { parseTaggerManifest, parseTaggerSettings, taggerFiles, type TaggerManifest } from "../manifest.ts";

export const SHIPPED_TAGGER = packagePath("public", "divergence");

const [SETTINGS_FILE, HEADS_FILE] = ["tagger.json", "heads.safetensors"];

export interface EncoderPackOptions {
  /** 8-bit if left out. */
  precision?: Precision;
  onProgress?: OnProgress;
}

/** How one kind of pack is made. */
interface Recipe<Pack extends EncoderManifest> {
  /** Where it comes from. It has one pack, which a new `contents` replaces. */
  place: string;
  contents: string[];
  parse(json: unknown): Pack;
  files(pack: Pack): PackFile[];
  /** Downloads what it needs, which must not hold up other changes to the model folder, and gives the build. */
  prepare(): Promise<(options: EncoderBuildOptions) => Promise<Pack>>;
}

const digest = async (text: string): Promise<string> => (await checksum(Buffer.from(text))).slice(0, 40);

async function ensurePack<Pack extends EncoderManifest>(
  models: ModelFolder,
  { place, contents, parse, files, prepare }: Recipe<Pack>,
  { precision = "int8", onProgress }: EncoderPackOptions,
): Promise<Pack> {
  const path = join(models.root, encoderPath(await digest(place), precision));
  const builtFrom = await digest(contents.join());
  async function stored(): Promise<Pack | null> {
    // One that cannot be read is built again, as a missing one is.
    const pack = await readJson(path)
      .then(parse)
      .catch(() => null);
    return pack?.builtFrom === builtFrom && models.hasAll(files(pack)) ? pack : null;
  }
  const found = await stored();
  if (found) return found;
  const [build, runtime] = [await prepare(), await nodeRuntime()];
  return models.change(async () => {
    // Another process may have built it while this one waited its turn.
    const pack = (await stored()) ?? { ...(await build({ precision, onProgress, store: models, runtime })), builtFrom };
    await writeWhole(path, JSON.stringify(pack));
    return pack;
  });
}

/** A folder's files may change. A hub model stays at the revision that was first built, and needs no network after. */
async function contentsOf({ name, folder, reference }: Origin): Promise<string> {
  return folder ? folderRevision(folder, name) : `${name}@${reference ?? "main"}`;
}

async function openEncoderCheckpoint(origin: Origin, onProgress?: OnProgress): Promise<Checkpoint> {
  const { repository, revision } = DEFAULT_ENCODER;
  if (!origin.folder && origin.name === repository && (origin.reference ?? revision) === revision) {
    return openCheckpoint(await downloadCheckpoint(DEFAULT_ENCODER, onProgress), repository, revision);
  }
  const source = await openSource(origin, onProgress);
  // Refused before the weights are downloaded.
  familyOf(source.files, "masked");
  return source.open();
}

/** The pack of a BERT or an XLM-R, built on first use. */
export async function ensureEncoderPack(
  models: ModelFolder,
  hubIdOrFolder: string,
  options: EncoderPackOptions,
): Promise<EncoderManifest> {
  const origin = parseOrigin(hubIdOrFolder);
  const recipe: Recipe<EncoderManifest> = {
    place: `encoder ${origin.folder ?? hubIdOrFolder}`,
    contents: [await contentsOf(origin)],
    parse: parseEncoderManifest,
    files: allFiles,
    async prepare() {
      const checkpoint = await openEncoderCheckpoint(origin, options.onProgress);
      return (build) => buildEncoderPack(checkpoint, build);
    },
  };
  return ensurePack(models, recipe, options);
}

/** Gives the folder back, or refuses one that holds no tagger. */
export function checkTaggerFolder(folder: string): string {
  if (existsSync(join(folder, SETTINGS_FILE))) return folder;
  throw new UserError(`There is no ${SETTINGS_FILE} in ${folder}. Name the folder of a trained divergence tagger.`);
}

/** The pack of a trained tagger, built on first use and again when its files change. */
export async function ensureTaggerPack(
  models: ModelFolder,
  folder: string,
  options: EncoderPackOptions,
): Promise<TaggerManifest> {
  const path = join(checkTaggerFolder(folder), SETTINGS_FILE);
  const settings = parseTaggerSettings(await readJson(path), path);
  const origin = { ...parseOrigin(settings.base.repository), reference: settings.base.revision };
  const own = [SETTINGS_FILE, HEADS_FILE, ...(settings.adapter ? [ADAPTER_CONFIG, ADAPTER_WEIGHTS] : [])];
  const contents = [await contentsOf(origin)];
  for (const file of own) contents.push(await fileChecksum(join(folder, file)));
  const recipe: Recipe<TaggerManifest> = {
    place: `tagger ${resolve(folder)}`,
    contents,
    parse: parseTaggerManifest,
    files: taggerFiles,
    async prepare() {
      const heads = await openSafetensors(join(folder, HEADS_FILE));
      const base = await openEncoderCheckpoint(origin, options.onProgress);
      const encoder = settings.adapter ? withAdapter(base, await openAdapter(folder)) : base;
      return (build) => buildTaggerPack({ name: basename(resolve(folder)), settings, heads, encoder }, build);
    },
  };
  return ensurePack(models, recipe, options);
}
