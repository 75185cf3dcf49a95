import type { Intervention } from "../../model/engine/intervention.ts";
import type { TranslatingSetup } from "../../model/translate/translating.ts";
import type { Run } from "../../tracing/comparer.ts";
import { type Aligned, alignWith } from "../../tracing/counterparts.ts";
import type { Plan, PlannedError } from "../plan.ts";
import { comparersFor, withOnly } from "./trace-errors.ts";

/** Of one error alone in its sentence, and of its control, in nats. */
export interface Damage {
  error: number;
  control: number | null;
}

/** Few enough that a long sentence's batch stays small. */
const RUNS_AT_ONCE = 8;

/** What a trace would find first, at two passes an error. */
export async function damagesOf(
  setup: TranslatingSetup,
  { clean, trials }: Plan,
  intervention: Intervention,
  signal?: AbortSignal,
): Promise<Map<PlannedError, Damage>> {
  const reference: Run = { sequence: { ...intervention, ids: clean.ids } };
  const runOf = ({ ids, counterparts, tail }: Aligned): Run => ({
    sequence: { ...intervention, ids },
    against: { reference, counterparts, tail },
  });
  const cases = trials.flatMap((trial) =>
    trial.errors.flatMap((error) => {
      const alone = withOnly(setup, clean, trial, error);
      return alone
        ? [{ error, run: runOf(alone), control: error.control && runOf(alignWith(clean, error.control)) }]
        : [];
    }),
  );
  if (cases.length === 0) return new Map();
  const [comparer] = await comparersFor(setup, [clean], signal);
  const runs = cases.flatMap(({ run, control }) => (control ? [run, control] : [run]));
  const damageOf = new Map<Run, number>();
  while (runs.length > 0) {
    const batch = runs.splice(0, RUNS_AT_ONCE);
    (await comparer.damages(batch)).forEach((damage, index) => damageOf.set(batch[index], damage));
  }
  return new Map(
    cases.map(({ error, run, control }) => [
      error,
      { error: damageOf.get(run)!, control: control && damageOf.get(control)! },
    ]),
  );
}
