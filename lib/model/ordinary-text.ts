import { UserError } from "../base/errors.ts";
import { ordinarySentences } from "../text/ordinary-sentences.ts";
import type { Framed } from "./encoding.ts";
import { frameText, type Model, type ModelAtTask } from "./model.ts";
import { taskKey } from "./task.ts";

/** The sentences on which a model's usual states and outputs are measured. */
export async function framedOrdinaryText(setup: ModelAtTask): Promise<Framed[]> {
  return (await ordinarySentences(setup.task.source)).flatMap((text) => {
    try {
      return [frameText(setup, text)];
    } catch (error) {
      // Too long for a model with few positions.
      if (error instanceof UserError) return [];
      throw error;
    }
  });
}

/** Keeps what `measure` gives for each loaded model and task. */
export function oncePerTask<Owner extends ModelAtTask, T>(
  measure: (owner: Owner) => Promise<T>,
): (owner: Owner) => Promise<T> {
  const byModel = new WeakMap<Model, Map<string, T>>();
  return async (owner) => {
    const known = byModel.get(owner.model) ?? new Map<string, T>();
    const key = taskKey(owner.task);
    if (!known.has(key)) byModel.set(owner.model, known.set(key, await measure(owner)));
    return known.get(key)!;
  };
}
