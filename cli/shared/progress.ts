import { Presets, SingleBar } from "cli-progress";
import type { OnProgress, Progress } from "../../lib/base/progress.ts";

let current: { stage: string; bar: SingleBar } | null = null;

function amount({ done, total, unit }: Progress): string {
  const megabytes = (bytes: number): string => (bytes / 1e6).toFixed(1);
  return unit === "bytes" ? `${megabytes(done)}/${megabytes(total)} MB` : `${done}/${total}`;
}

/** Sooner than this, the rate says little. */
const SECONDS_TO_ESTIMATE = 3;

/** From the stage's mean rate. Work is reported in bursts, so the latest rate would promise the end at once. */
function timeLeft({ done, total }: Progress, start: { done: number; time: number }): string {
  const spent = (Date.now() - start.time) / 1000;
  if (spent < SECONDS_TO_ESTIMATE || done <= start.done || done >= total) return "";
  const seconds = Math.ceil((spent * (total - done)) / (done - start.done));
  return `, ${seconds < 90 ? `${seconds} s` : `${Math.round(seconds / 60)} min`} left`;
}

/** Ends the bar, so that what is printed next starts on its own line. */
export function endProgress(): void {
  current?.bar.stop();
  current = null;
}

/** Draws one bar a stage on standard error; in a log, a line every few seconds. */
export const showProgress: OnProgress = (progress) => {
  const { stage, done, total } = progress;
  if (current?.stage !== stage) {
    endProgress();
    const start = { done, time: Date.now() };
    const bar = new SingleBar(
      {
        format: (_, { progress: share }, shown: Progress) =>
          `${stage} ${"█".repeat(Math.round(20 * share)).padEnd(20, "░")} ${amount(shown)}${timeLeft(shown, start)}`,
        noTTYOutput: true,
        notTTYSchedule: 5000,
        linewrap: true,
      },
      Presets.shades_classic,
    );
    bar.start(total, done, progress);
    current = { stage, bar };
  }
  current.bar.update(done, progress);
  if (total > 0 && done >= total) endProgress();
};

/** A line may be met once for each error type, and is reported once. */
export function skipReporter(): (corpus: string, line: number, reason: string) => void {
  const reported = new Set<string>();
  return (corpus, line, reason) => {
    const place = `${corpus}, line ${line}`;
    if (reported.has(place)) return;
    reported.add(place);
    endProgress();
    console.error(`Skipped ${place}: ${reason}`);
  };
}

/** A heading between the stages of a long run. */
export function showStage(stage: string): void {
  endProgress();
  console.error(`\n== ${stage}`);
}
