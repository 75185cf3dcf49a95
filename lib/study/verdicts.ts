import type { Answer, Dumbbell, Estimated, Range } from "../figures/figure.ts";
import { closedShare, REPAIR_MARGIN } from "../sentence/measures/controls.ts";
import type { ErrorOutcome, StudyResult } from "./study-file.ts";
import type { Mean } from "./tracing/trace-file.ts";

// Whether one group's errors are noticed, repaired and survived: each measure, what it is set against, and the answer.

export const ERROR_SETS = ["all", "sure", "possible"] as const;
export type ErrorSet = (typeof ERROR_SETS)[number];

/** A calibrated probe may flag this share of any one word's correct uses, whatever it does over all words. */
const NOTICE_MARGIN = 0.1;
/** As a share of the control's damage. */
const SURVIVAL_MARGIN = 0.1;
/** One flagged error has an interval clear of the false alarms, yet says little of its type. */
export const FEWEST_ERRORS = 10;

/** The parts of an outcome that are judged. */
export interface Evidence extends Pick<ErrorOutcome, "n" | "flagged" | "damage"> {
  paired: Pick<NonNullable<ErrorOutcome["paired"]>, "n" | "closed" | "controlClosed" | "beyond"> | null;
}

/** What a study with no outcomes has of them. It kept no intervals for the shares closed, but did for their difference. */
function earlierEvidence({ n, calibrated, standardised, traced }: StudyResult): Evidence {
  const bare = (value: number): Mean => ({ value, interval: null });
  const { distance, control, paired } = standardised ?? {};
  const against = traced?.control;
  return {
    n,
    flagged: calibrated ? { n, share: calibrated.recall, interval: calibrated.recallInterval } : null,
    paired:
      distance && control
        ? {
            n: control.n,
            closed: bare(closedShare(distance.meanWord)),
            controlClosed: bare(closedShare(control.meanWord)),
            beyond: { value: paired?.beyond.at(-1) ?? null, interval: paired?.beyondInterval.at(-1) ?? null },
          }
        : null,
    damage: traced
      ? {
          n: traced.n,
          mean: traced.damage,
          paired: against
            ? {
                n: against.n,
                error: against.n === traced.n ? traced.damage : bare(against.damage.value! - against.gap.value!),
                control: against.damage,
                gap: against.gap,
              }
            : null,
        }
      : null,
  };
}

/** Null if the group has no such errors. A group with no outcomes cannot tell its errors apart, and gives all. */
export function evidenceOf(result: StudyResult, errors: ErrorSet): Evidence | null {
  return result.outcomes ? result.outcomes[errors] : earlierEvidence(result);
}

/** Yes takes a lead that is sure, and as large as `margin`. As in `repairVerdict`, a small sure lead is a no. */
export function answerOf({ value, interval }: Mean, margin: number, n: number): Answer {
  if (n < FEWEST_ERRORS || value === null || !interval) return "unclear";
  if (interval[0] > 0 && value >= margin) return "yes";
  return interval[0] <= 0 && interval[1] >= margin ? "unclear" : "no";
}

/** An interval over few errors can pass what is possible. */
function within({ value, interval }: Mean, [least, most]: Range): Estimated {
  return { value: value!, interval: interval && [Math.max(least, interval[0]), Math.min(most, interval[1])] };
}

/** At the last state, as the other two are. The best state would flatter a probe, more so with few errors. */
export function noticed({ flagged }: Evidence, { calibrated }: StudyResult): Dumbbell | null {
  if (!flagged) return null;
  const errors = { value: flagged.share.at(-1)!, interval: flagged.interval.at(-1)! };
  if (!calibrated) return { n: flagged.n, ...errors };
  const against = { value: calibrated.falseAlarms.at(-1)!, interval: calibrated.falseAlarmsInterval.at(-1)! };
  const lead: Mean = {
    value: errors.value - against.value,
    interval: errors.interval &&
      against.interval && [errors.interval[0] - against.interval[1], errors.interval[1] - against.interval[0]],
  };
  return { n: flagged.n, ...errors, against, answer: answerOf(lead, NOTICE_MARGIN, flagged.n) };
}

export function repaired({ paired }: Evidence, { kind }: StudyResult): Dumbbell | null {
  if (kind !== "replaced" || !paired || paired.closed.value === null) return null;
  const [errors, against] = [paired.closed, paired.controlClosed].map((share) => within(share, [-Infinity, 1]));
  return { n: paired.n, ...errors, against, answer: answerOf(paired.beyond, REPAIR_MARGIN, paired.n) };
}

export function survived({ damage }: Evidence): Dumbbell | null {
  if (!damage) return null;
  const nats = (mean: Mean): Estimated => within(mean, [0, Infinity]);
  if (!damage.paired) return { n: damage.n, ...nats(damage.mean) };
  const { n, error, control, gap } = damage.paired;
  return { n, ...nats(error), against: nats(control), answer: answerOf(gap, SURVIVAL_MARGIN * control.value!, n) };
}
