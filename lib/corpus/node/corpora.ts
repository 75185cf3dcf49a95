import { createHash, randomUUID } from "node:crypto";
import { appendFileSync, constants, createReadStream, openSync, read, unlinkSync } from "node:fs";
import { access, stat } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { promisify } from "node:util";
import { UserError } from "../../base/errors.ts";
import { languageName } from "../../base/format.ts";
import type { OnProgress } from "../../base/progress.ts";
import { downloadFile } from "../../node/download.ts";
import { fileChecksum, fileError } from "../../node/files.ts";
import { errataHome } from "../../node/home.ts";
import { knownLanguage, type Language } from "../../text/languages.ts";
import type { Corpus } from "../corpus.ts";
import type { ReadOptions } from "../entry.ts";
import type { KnownFile } from "../lines/line-file.ts";
import { type PublicFile, upstreamUrl } from "../public-files.ts";
import { PUBLIC_CORPORA, publicCorpus } from "../public.ts";
import { readCorpus } from "../read.ts";
import type { Reading } from "../reading.ts";

export interface ReadingHooks {
  /** Reports downloads. */
  onProgress?: OnProgress;
  /** Told what was read from each file. */
  onReading?: (reading: Reading) => void;
}

export interface CorpusOptions extends ReadOptions, ReadingHooks {
  /** Makes the corpus learners' text, and names the file that corrects it line for line. */
  corrected?: string;
}

export interface Source extends KnownFile {
  bytes(): AsyncIterable<Uint8Array>;
}

const CHUNK_BYTES = 65_536;

/** Opens a path, "-" for standard input, or a public corpus by name. It reads all once, so a bad file fails here. */
export async function openCorpus(source: string, options: CorpusOptions = {}): Promise<Corpus> {
  const language = languageOf(source, options);
  const files = await findSources([source, options.corrected], options.onProgress);
  const corpus = await readCorpus(files[0], { ...options, language }, files[1]);
  options.onReading?.(corpus.reading);
  async function* bytes(): AsyncGenerator<Uint8Array> {
    for (const file of files) yield* file.bytes();
  }
  return { ...corpus, sha256: await checksum(bytes()) };
}

function languageOf(source: string, { language: wanted, anyLanguage }: CorpusOptions): Language | undefined {
  const own = publicCorpus(source)?.language;
  if (own && wanted && own !== wanted && !anyLanguage) {
    const names = Object.keys(PUBLIC_CORPORA).filter((name) => PUBLIC_CORPORA[name].language === wanted);
    throw new UserError(
      `${source} is in ${languageName(own)}. The public corpora in ${languageName(wanted)} are: ${names.join(", ")}.`,
    );
  }
  return wanted ?? knownLanguage(own);
}

/** The bytes of a path, "-" or a public corpus, to be read any number of times. */
export async function findSource(source: string, onProgress?: OnProgress): Promise<Source> {
  if (source === "-") return { name: "standard input", bytes: await spool(process.stdin) };
  const corpus = publicCorpus(source);
  if (!corpus) return fileSource(source);
  const paths: string[] = [];
  for (const file of corpus.files) paths.push(await obtain(file, onProgress));
  const { format, language, misaligned } = corpus;
  return { name: source, format, language, misaligned, bytes: () => readFiles(paths) };
}

/** The same for several, of which any that is not named is left out. */
export async function findSources(sources: (string | undefined)[], onProgress?: OnProgress): Promise<Source[]> {
  if (sources.filter((source) => source === "-").length > 1) {
    throw new UserError("Only one of the files can be standard input.");
  }
  const found: Source[] = [];
  for (const source of sources) if (source !== undefined) found.push(await findSource(source, onProgress));
  return found;
}

async function fileSource(path: string): Promise<Source> {
  await access(path, constants.R_OK).catch((cause: NodeJS.ErrnoException) => {
    if (cause.code !== "ENOENT") throw fileError(`read ${path}`, cause);
    const names = Object.keys(PUBLIC_CORPORA).join(", ");
    throw new UserError(`There is no file ${path}, and no public corpus of that name (${names}).`, { cause });
  });
  const stats = await stat(path);
  if (stats.isDirectory()) throw new UserError(`${path} is a folder. Name a corpus file in it.`);
  return { name: basename(path), bytes: stats.isFile() ? () => readFiles([path]) : await spool(readFiles([path])) };
}

/** The path of a public file, with its checksum verified. */
export async function obtain(file: PublicFile, onProgress?: OnProgress): Promise<string> {
  const folder = process.env.ERRATA_DATA;
  if (!folder) {
    const path = join(errataHome(), "corpora", file.path);
    await downloadFile({ url: upstreamUrl(file), path, sha256: file.sha256, bytes: file.bytes, onProgress });
    return path;
  }
  const path = join(folder, file.path);
  const remedy = `Put ${upstreamUrl(file)} there, or unset ERRATA_DATA to download it.`;
  const sha256 = await fileChecksum(path).catch((cause: Error) => {
    throw new UserError(`${cause.message} ${remedy}`, { cause });
  });
  if (sha256 !== file.sha256) throw new UserError(`${path} has the wrong checksum. ${remedy}`);
  return path;
}

/** Keeps a pipe's bytes for several readings, in a file that is unlinked at once so that no kind of exit leaves it. */
async function spool(pipe: AsyncIterable<Uint8Array>): Promise<Source["bytes"]> {
  const path = join(tmpdir(), `errata-${randomUUID()}`);
  const descriptor = openSync(path, "wx+", 0o600);
  unlinkSync(path);
  for await (const chunk of pipe) appendFileSync(descriptor, chunk);

  // A read stream would close the descriptor when its reader stops early.
  return async function* () {
    for (let position = 0; ;) {
      const { buffer, bytesRead } = await promisify(read)(
        descriptor,
        Buffer.alloc(CHUNK_BYTES),
        0,
        CHUNK_BYTES,
        position,
      );
      if (bytesRead === 0) return;
      position += bytesRead;
      yield buffer.subarray(0, bytesRead);
    }
  };
}

async function* readFiles(paths: string[]): AsyncGenerator<Uint8Array> {
  for (const path of paths) yield* createReadStream(path);
}

export async function checksum(bytes: AsyncIterable<Uint8Array>): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of bytes) hash.update(chunk);
  return hash.digest("hex");
}
