import { checksum } from "../../base/checksum.ts";
import { type PublicFile, upstreamUrl } from "../../corpus/public-files.ts";
import { publicCorpus } from "../../corpus/public.ts";
import { DownloadError, fetchBytes } from "../fetch.ts";
import type { Fetched } from "./recipe.ts";

const LINE_FEED = 10;

/** A plain request, since the host answers no preflight. It is not told which site asks. */
async function download(file: PublicFile, signal?: AbortSignal): Promise<Uint8Array> {
  const url = upstreamUrl(file);
  const failure = (cause: string): DownloadError => new DownloadError(`Could not download ${url}: ${cause}.`);
  const cut = (): never => {
    throw failure("the connection failed or was cut");
  };
  const response = await fetch(url, { signal, credentials: "omit", referrerPolicy: "no-referrer" }).catch(cut);
  if (!response.ok) throw failure(`the host answered ${response.status}`);
  const bytes = new Uint8Array(await response.arrayBuffer().catch(cut));
  if ((await checksum(bytes)) === file.sha256) return bytes;
  throw failure(bytes.length < file.bytes ? "it was cut short" : "its checksum is wrong");
}

/** A public corpus, with the same bytes as the command line reads. */
export async function fetchCorpus(name: string, signal?: AbortSignal): Promise<Fetched> {
  const { shipped, files } = publicCorpus(name)!;
  const parts = await Promise.all(shipped ? [fetchBytes(shipped)] : files.map((file) => download(file, signal)));
  const joined = parts.flatMap((part, index) =>
    index > 0 && parts[index - 1].at(-1) !== LINE_FEED ? [Uint8Array.of(LINE_FEED), part] : [part],
  );
  return { public: new File(joined as BlobPart[], name) };
}
