import { existsSync } from "node:fs";
import { Command } from "commander";
import { UserError } from "../../lib/base/errors.ts";
import { counted } from "../../lib/base/format.ts";
import { MAX_BEAMS } from "../../lib/base/limits.ts";
import type { LineFile } from "../../lib/corpus/node/aligned-lines.ts";
import { checkMask, type Masking } from "../../lib/model/mask.ts";
import { openTranslator } from "../../lib/model/node/open-translator.ts";
import { type TranslatedLine, translateLines } from "../../lib/model/translate/lines.ts";
import { remembering } from "../../lib/model/translate/remembering.ts";
import type { Translation } from "../../lib/model/translate/translation.ts";
import type { Translator } from "../../lib/model/translate/translator.ts";
import { after } from "../../lib/node/line-file.ts";
import { checksumOfItems } from "../../lib/node/unfinished-work.ts";
import { SentenceAnalyzer, unknownWordsHint } from "../../lib/sentence/analyzer.ts";
import type { Setup } from "../../lib/sentence/setup.ts";
import { otherLanguageHint } from "../../lib/text/identify-language.ts";
import { severalSentencesHint } from "../../lib/text/several-sentences.ts";
import {
  checkAblation,
  type ModelFlags,
  openFromFlags,
  wholeNumber,
  withMaskFlags,
  withModelFlags,
} from "../shared/options.ts";
import { jsonLinesKind, type OutputKind } from "../shared/outputs.ts";
import { print } from "../shared/print.ts";
import { endProgress, showProgress } from "../shared/progress.ts";
import { type LineFlags, linesFromFlags, withLineFlags } from "../shared/reading.ts";
import { runStream, type Stream, streamFile, type StreamFlags, withStreamFlags } from "../shared/stream.ts";
import { modelJob } from "../shared/unfinished.ts";

interface Flags extends ModelFlags, LineFlags, StreamFlags, Masking {
  file?: string;
  beams?: number;
  json?: boolean;
}

const AS_TEXT: OutputKind = { name: "an earlier translation" };
const AS_JSON = jsonLinesKind("an earlier translation as JSON", ["line", "text", "ids", "probabilities"]);

/** Notices go to standard error, so that the output can be scored as it is. */
function notify(notice: string): void {
  endProgress();
  console.error(notice);
}

function outputLine(translation: Translation, what: string, { json }: Flags): string {
  if (translation.cut) notify(`${what} is cut: it reached the model's limit of ${translation.ids.length} tokens.`);
  // A byte-level model can write a line break, which would shift every later line.
  return `${json ? JSON.stringify(translation) : translation.text.replace(/[\r\n]+/g, " ")}\n`;
}

function translationStream(translator: Translator, file: LineFile, flags: Flags): Stream<"faults"> {
  const { mask, ablation, beams } = flags;
  return {
    stage: "Translating",
    input: file,
    counts: { faults: 0 },
    async *pieces({ skipped, counts, work, onDone }) {
      function lineOf(translated: TranslatedLine): string {
        if (translated.fault) {
          counts.faults++;
          notify(`${file.name}, line ${translated.line}: ${translated.fault}. Its translation is left blank.`);
        }
        return outputLine(translated, `The translation of line ${translated.line}`, flags);
      }
      const engine = work ? remembering(translator, work) : translator;
      for await (const window of translateLines(engine, after(skipped, file.lines()), {
        mask,
        ablation,
        beams,
        onDone,
      })) {
        yield { text: window.map(lineOf).join(""), items: window.length, line: window.at(-1)!.line };
      }
    },
  };
}

async function openEncoder(flags: Flags): Promise<Setup> {
  checkAblation(flags);
  const setup = await openFromFlags({ ...flags, probes: false });
  checkMask(setup.model.manifest.network, flags.mask ?? []);
  return setup;
}

function translatorOf(setup: Setup, { checkpoint }: Flags): Promise<Translator> {
  return openTranslator(setup, { checkpoint, onProgress: showProgress });
}

async function translateFile(source: string, flags: Flags): Promise<void> {
  const { mask, ablation, beams, json } = flags;
  const out = await streamFile(flags, json ? AS_JSON : AS_TEXT, [source]);
  const setup = await openEncoder(flags);
  const file = await linesFromFlags(source, flags, setup.task.source);
  if (file.count === 0) throw new UserError(`${file.name} is empty.`);
  const translator = await translatorOf(setup, flags);
  const counts = await runStream(translationStream(translator, file, flags), out, async () => ({
    translate: { mask, ablation, beams, json },
    model: modelJob({ ...setup, translator }),
    corpus: await checksumOfItems(file.lines()),
  }));
  if (counts?.faults)
    notify(`Could not translate ${counts.faults.toLocaleString("en")} of ${counted(file.count, "line")}.`);
}

async function translate(text: string | undefined, flags: Flags): Promise<void> {
  if ((text === undefined) === (flags.file === undefined)) {
    throw new UserError("Give either one sentence, in quotes, or --file FILE.");
  }
  if (text === undefined) return translateFile(flags.file!, flags);
  if (/\.\w+$/.test(text) && existsSync(text)) throw new UserError(`${text} is a file. Pass it as --file ${text}.`);
  if (flags.out !== undefined) throw new UserError("--out goes with --file. One sentence's translation is printed.");
  const setup = await openEncoder(flags);
  const translator = await translatorOf(setup, flags);
  const hints = [
    ...unknownWordsHint([new SentenceAnalyzer(setup).read(text, "The sentence")]),
    ...severalSentencesHint(text),
    ...(await otherLanguageHint(text, setup.task.source)),
  ];
  for (const hint of hints) console.error(hint);
  const [translation] = await translator.translate([{ text, mask: flags.mask, ablation: flags.ablation }], {
    beams: flags.beams,
  });
  await print(outputLine(translation, "The translation", flags));
}

export function translateCommand(): Command {
  const command = new Command("translate")
    .description("translate a sentence or a file, with any of the encoder's heads masked")
    .argument("[text]", "one sentence")
    .option("--file <file>", "one sentence a line, or - for standard input, or a public corpus such as ntrex")
    .option("--beams <n>", "1 is the greedy search (default: the checkpoint's)", wholeNumber(1, MAX_BEAMS))
    .option("--json", "print JSON, an object a line, with each token's and each word's probability");
  return withModelFlags(withStreamFlags(withLineFlags(withMaskFlags(command, "the encoder")))).action(translate);
}
