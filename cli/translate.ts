import { existsSync } from "node:fs";
import { Command } from "commander";
import { checkMask, type Head } from "../lib/analysis/mask.ts";
import { UserError } from "../lib/errors.ts";
import { MAX_BEAMS } from "../lib/limits.ts";
import { type LineFile, openLines } from "../lib/node/aligned-lines.ts";
import { openTranslator } from "../lib/node/open-translator.ts";
import { checkLines, translateLines } from "../lib/translate/lines.ts";
import type { Translation } from "../lib/translate/translation.ts";
import type { Translator } from "../lib/translate/translator.ts";
import { maskOption, type ModelFlags, openFromFlags, wholeNumber, withModelFlags } from "./options.ts";
import { print } from "./print.ts";
import { Analyzer, unknownWordsHint } from "../lib/sentence/analyzer.ts";
import { endProgress, showProgress } from "./progress.ts";

interface Flags extends ModelFlags {
  file?: string;
  beams?: number;
  mask?: Head[];
  json?: boolean;
}

/** The notice goes to standard error, so that the output can be scored as it is. */
function report(translation: Translation, what: string, { json }: Flags): Promise<boolean> {
  if (translation.cut) {
    endProgress();
    console.error(`${what} is cut: it reached the model's limit of ${translation.ids.length} tokens.`);
  }
  // A byte-level model can write a line break, which would shift every later line.
  return print(`${json ? JSON.stringify(translation) : translation.text.replace(/[\r\n]+/g, " ")}\n`);
}

async function translateFile(translator: Translator, { name, count, lines }: LineFile, flags: Flags): Promise<void> {
  await checkLines(translator, lines(), name);
  // On a terminal, the lines themselves would break into the bar.
  const onDone = process.stdout.isTTY
    ? undefined
    : (done: number) => showProgress({ stage: "Translating", done, total: count, unit: "items" });
  for await (const translation of translateLines(translator, lines(), {
    mask: flags.mask,
    beams: flags.beams,
    onDone,
  })) {
    if (!(await report(translation, `The translation of line ${translation.line}`, flags))) break;
  }
  endProgress();
}

async function translate(text: string | undefined, flags: Flags): Promise<void> {
  const { mask = [], beams, checkpoint } = flags;
  if ((text === undefined) === (flags.file === undefined)) {
    throw new UserError("Give either one sentence, in quotes, or --file FILE.");
  }
  if (text && /\.\w+$/.test(text) && existsSync(text))
    throw new UserError(`${text} is a file. Pass it as --file ${text}.`);
  const file = flags.file === undefined ? null : await openLines(flags.file, showProgress);
  if (file?.count === 0) throw new UserError(`${file.name} is empty.`);
  const setup = await openFromFlags({ ...flags, probes: false });
  checkMask(setup.model.manifest.network, mask);
  const translator = await openTranslator(setup, { checkpoint, onProgress: showProgress });
  if (file) return translateFile(translator, file, flags);
  for (const hint of unknownWordsHint([new Analyzer(setup).read(text!, "The sentence")])) console.error(hint);
  const [translation] = await translator.translate([{ text: text!, mask }], { beams });
  await report(translation, "The translation", flags);
}

export function translateCommand(): Command {
  const command = new Command("translate")
    .description("translate a sentence or a file, with any of the encoder's heads masked")
    .argument("[text]", "one sentence")
    .option("--file <file>", "one sentence a line, or - for standard input, or a public corpus such as ntrex")
    .option("--beams <n>", "1 is the greedy search (default: the checkpoint's)", wholeNumber(1, MAX_BEAMS))
    .addOption(maskOption("the encoder"))
    .option("--json", "print JSON, an object a line, with each token's and each word's probability");
  return withModelFlags(command).action(translate);
}
