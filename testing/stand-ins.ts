import { join } from "node:path";
import type { StudyCorpus } from "../lib/corpus/corpus.ts";
import { formatMask } from "../lib/model/mask.ts";
import { addPack } from "../lib/model/node/add-pack.ts";
import { ModelFolder } from "../lib/model/node/model-folder.ts";
import { openTranslator } from "../lib/model/node/open-translator.ts";
import type { Translator } from "../lib/model/translate/translator.ts";
import type { TextTranslator } from "../lib/model/translate/translating.ts";
import { openSetup } from "../lib/sentence/node/open.ts";
import type { Setup } from "../lib/sentence/setup.ts";
import { tinyFolder } from "./tiny-models.ts";

/** A random model, built in `folder`. */
export async function openTinySetup(folder: string): Promise<Setup> {
  const models = new ModelFolder(join(folder, "models"));
  const { id } = await addPack(tinyFolder("tiny-t5"), { models });
  return openSetup({ model: id, models });
}

/** The real translator of `openTinySetup`'s model. */
export function openTinyTranslator(setup: Setup, folder: string): Promise<Translator> {
  return openTranslator(setup, { models: new ModelFolder(join(folder, "models")) });
}

/** `translate` gets the mask as it is typed. Any damage is the `real` translator's, along a few fixed tokens. */
export function standInTranslator(
  translate: (text: string, mask: string) => string,
  real?: Translator,
): TextTranslator {
  return {
    forcing: () => real!.forcing(),
    async translate(requests, { signal }) {
      const translations = requests.map(({ text, mask = [] }) => ({
        text: translate(text, formatMask(mask)),
        ids: [5, 9, 1],
      }));
      signal?.throwIfAborted();
      return translations;
    },
  };
}

/** Sentences, or pairs of a clean and a noisy one. The clean sentence is its own reference. */
export function selfReferenced(rows: (string | [string, string])[]): StudyCorpus {
  return {
    name: "a.txt",
    sha256: "a",
    reference: { name: "ref.txt", sha256: "b" },
    async *entries() {
      for (const [index, row] of rows.entries()) {
        const line = index + 1;
        yield typeof row === "string"
          ? { kind: "sentence", line, text: row, reference: row }
          : { kind: "pair", line, clean: row[0], noisy: row[1], reference: row[0] };
      }
    },
  };
}
