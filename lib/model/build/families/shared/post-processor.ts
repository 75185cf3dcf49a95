import { z } from "zod";
import { UserError } from "../../../../base/errors.ts";
import type { PairFraming } from "../../../pack/encoder-manifest.ts";
import type { TokenizerJson } from "./tokenizer-definition.ts";
import { notImplemented, readSteps } from "./tokenizer-steps.ts";

export type Frame = Omit<PairFraming, "segmented">;

const id = z.int().nonnegative();
const tokenSchema = z.tuple([z.string(), id]).transform(([, value]) => value);
const named = z.object({ id: z.string() });
const templateSchema = z.array(z.union([z.object({ SpecialToken: named }), z.object({ Sequence: named })]));

const processorSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("ByteLevel") }),
  z.object({ type: z.enum(["BertProcessing", "RobertaProcessing"]), cls: tokenSchema, sep: tokenSchema }),
  z.object({
    type: z.literal("TemplateProcessing"),
    single: templateSchema,
    pair: templateSchema,
    special_tokens: z.record(z.string(), z.object({ ids: z.array(id) })),
  }),
]);

type Templates = Extract<z.infer<typeof processorSchema>, { type: "TemplateProcessing" }>;

function fromTemplates({ single, pair, special_tokens: specials }: Templates, what: string): Frame {
  /** The ids before, between and after the sentences. */
  function gaps(template: Templates["pair"]): number[][] {
    const result: number[][] = [[]];
    for (const item of template) {
      if ("Sequence" in item) result.push([]);
      else if (Object.hasOwn(specials, item.SpecialToken.id))
        result.at(-1)!.push(...specials[item.SpecialToken.id].ids);
      else throw new UserError(`${what} gives no id for ${item.SpecialToken.id}, which its post_processor adds.`);
    }
    return result;
  }
  const [start, between, end] = gaps(pair);
  const order = pair.flatMap((item) => ("Sequence" in item ? item.Sequence.id : [])).join("");
  if (order === "AB" && JSON.stringify(gaps(single)) === JSON.stringify([start, end])) return { start, between, end };
  throw notImplemented(what, "a post_processor that starts or ends a pair otherwise than a sentence");
}

/** The special tokens that the file puts around a pair, if it says. */
export function frameFromJson(json: TokenizerJson, what: string): Frame | undefined {
  const steps = readSteps(processorSchema, json.post_processor, "post_processor", what);
  // A ByteLevel step only trims offsets.
  const [step, second] = steps.filter((one) => one.type !== "ByteLevel");
  if (second) throw notImplemented(what, `a second post_processor, ${second.type}`);
  if (!step) return undefined;
  if (step.type === "TemplateProcessing") return fromTemplates(step, what);
  const { type, cls, sep } = step;
  return { start: [cls], between: type === "BertProcessing" ? [sep] : [sep, sep], end: [sep] };
}
