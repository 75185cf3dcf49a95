import { UserError } from "../base/errors.ts";
import { languageName } from "../base/format.ts";
import { type Language, LANGUAGES } from "../text/languages.ts";
import { isSameLanguage } from "./build/families/shared/languages.ts";
import type { Framing, Manifest } from "./pack/manifest.ts";

export type TaskKind = Manifest["kind"];

/** The one target of a model that does not translate. */
export const NO_TARGET = "none";

/** What a model is set to do. Its framing, probes, word statistics and studies all belong to one task. */
export interface Task {
  source: Language;
  /** The code of the language to translate into, or `NO_TARGET`. */
  target: string;
}

/** A task as a user or a stored file names it, before it is checked against a model. */
export type NamedTask = Record<keyof Task, string>;

/** As in "en-de". Tasks with one key are the same. */
export function taskKey({ source, target }: NamedTask): string {
  return `${source}-${target}`;
}

/** As in "English to German", or "English". */
export function taskPhrase({ source, target }: NamedTask): string {
  return languageName(source) + (target === NO_TARGET ? "" : ` to ${languageName(target)}`);
}

const KIND_NAMES = { causal: "a language model", masked: "a masked language model" };

/** Refuses a model that does not translate. */
export function checkTranslates({ id, kind }: Pick<Manifest, "id" | "kind">): void {
  if (kind === "translate") return;
  throw new UserError(
    `${id} is ${KIND_NAMES[kind]}, and does not translate. Translations, references, MORPHEUS and fine-tuning need a translation model.`,
  );
}

/** Refuses a model that has no output which an error could damage. */
export function checkHasOutput({ id, kind }: Pick<Manifest, "id" | "kind">): void {
  if (kind !== "masked") return;
  throw new UserError(
    `${id} is ${KIND_NAMES[kind]}: it neither translates nor predicts the next word, so there is no damage to measure or trace.`,
  );
}

/** Of a model that reads any language between the same special tokens. */
export function readingFraming(start: number[], end: number[]): Framing {
  const sources = Object.fromEntries(LANGUAGES.map((language) => [language, []]));
  return { sources, targets: { [NO_TARGET]: start }, end, tags: {} };
}

export function forTask<T extends NamedTask>(items: readonly T[], task: NamedTask): T[] {
  return items.filter((item) => taskKey(item) === taskKey(task));
}

/** The special tokens before a sentence. */
export function prefixFor({ sources, targets }: Framing, { source, target }: Task): number[] {
  return [...targets[target], ...sources[source]];
}

/** The source languages of a model that we can also split, tag and corrupt. The default comes first. */
export function analysableSources({ sources }: Framing): Language[] {
  return Object.keys(sources).flatMap((code) => LANGUAGES.filter((language) => language === code));
}

/**
 * Names a language that the model lacks. A language may be given by the checkpoint's own tag, such as `deu_Latn`.
 * Left out, the source is the model's first that we can analyse, and the target is its first other language.
 */
export function chooseTask({ id, framing }: Pick<Manifest, "id" | "framing">, wanted: Partial<NamedTask>): Task {
  function find(side: string, known: string[], given: string, offered = known): string {
    const isGiven = (name?: string): boolean => name?.toLowerCase() === given.toLowerCase();
    // Another code for the language will do, unless it leaves the script open.
    const alike = given.includes("_") ? [] : known.filter((code) => isSameLanguage(code, given));
    const found =
      known.find((code) => isGiven(code) || isGiven(framing.tags[code])) ??
      (alike.length === 1 ? alike[0] : alike.find((code) => !code.includes("_")));
    if (!found) throw new UserError(`${id} has no ${side} language "${given}". It has: ${offered.join(", ")}.`);
    return found;
  }
  const [sources, targets] = [Object.keys(framing.sources), Object.keys(framing.targets)];
  const usable: string[] = analysableSources(framing);
  const source = find("source", sources, wanted.source ?? usable[0] ?? sources[0], usable[0] ? usable : sources);
  if (!usable.includes(source)) {
    const remedy = usable[0] ? `Choose the source ${usable.join(" or ")}.` : "Choose a model that reads one of them.";
    const languages = LANGUAGES.map(languageName).join(" and ");
    throw new UserError(`Errata cannot analyse ${languageName(source)}: it has taggers for ${languages}. ${remedy}`);
  }
  if (NO_TARGET in framing.targets && (wanted.target ?? NO_TARGET) !== NO_TARGET)
    throw new UserError(`${id} does not translate, so it has no target language. Leave out "${wanted.target}".`);
  const target = find("target", targets, wanted.target ?? targets.find((code) => code !== source) ?? targets[0]);
  return { source: source as Language, target };
}
