import { create } from "zustand";
import { messageOf } from "../../base/errors.ts";
import type { Choice, ReadingProblem, Remedy } from "../../corpus/reading-error.ts";
import type { Reading } from "../../corpus/reading.ts";
import type { Action, Refusal } from "../client/refusal.ts";
import type { DropOptions, Dropped } from "../dropped.ts";

/** Is told what was read, and the ids of the work that will come of it. */
export type OnRead = (reading: Reading, ids: string[]) => void;

/** What a page does with a corpus. */
export interface Job {
  /** Gives why the corpus was refused, if it was. */
  run(dropped: Dropped, onRead: OnRead): Promise<ReadingProblem | undefined>;
  stop(): void;
  /** Takes the work of an earlier reading off the charts. It stays listed, since it may have been wanted too. */
  hide(ids: string[]): void;
}

/** The last corpus that was dropped, for as long as the page holds its files. */
export interface Drop extends Dropped {
  read?: { reading: Reading; ids: string[] };
  /** The reader is not sure, and the user has to choose. */
  question?: { message: string; choice: Choice; actions: Action[] };
}

interface IntakeState {
  drop: Drop | null;
  /** Why files of the last drop are not shown. */
  refusals: Refusal[];
}

/** Each but the columns, which the user picks from a table. */
const REMEDIES: Partial<Record<Remedy, { label: string; change: DropOptions }>> = {
  text: { label: "Read a sentence a line", change: { format: "text", columns: undefined } },
  anyLanguage: { label: "Use it anyway", change: { anyLanguage: true } },
};

const namesOf = (files: File[]): string => files.map(({ name }) => name).join(" and ");

/** Takes a page's dropped corpus from its files to its work, by way of any question or refusal. One runs at a time. */
export class Intake {
  readonly use = create<IntakeState>(() => ({ drop: null, refusals: [] }));
  private running: Promise<void> | null = null;

  constructor(private readonly job: Job) {}

  get isBusy(): boolean {
    return this.running !== null;
  }

  open(files: File[], options: DropOptions = {}): void {
    this.use.setState({ refusals: [] });
    if (files.length === 0) return;
    if (files.length > 2) {
      this.refuse({ message: `That is ${files.length} files. Drop one, or two that match line for line.` });
    } else if (this.running) {
      const message = `${namesOf(files)} was not read: stop the other corpus, or let it end.`;
      this.refuse({ message, actions: [{ label: "Try again", run: () => this.open(files, options) }] });
    } else this.start({ files, options });
  }

  /** Reads the last drop in another way. Once that succeeds, it is shown in place of the earlier reading. */
  async reread(change: DropOptions): Promise<void> {
    const { drop } = this.use.getState();
    if (this.running) this.job.stop();
    await this.running;
    if (drop && !this.running) this.start({ ...drop, options: { ...drop.options, ...change } });
  }

  refuse(refusal: Refusal): void {
    this.use.setState(({ refusals }) => ({ refusals: [...refusals, refusal] }));
  }

  private start({ files, options, read }: Drop): void {
    this.use.setState({ drop: { files, options, read }, refusals: [] });
    const onRead: OnRead = (reading, ids) => {
      this.use.setState({ drop: { files, options, read: { reading, ids } } });
      if (read) this.job.hide(read.ids);
    };
    this.running = this.job
      .run({ files, options }, onRead)
      .then(
        (problem) => problem && this.explain(problem),
        (error: unknown) => {
          const actions = [{ label: "Try again", run: () => void this.reread({}) }];
          this.refuse({ message: messageOf(error), actions });
        },
      )
      .finally(() => (this.running = null));
  }

  private explain({ message, remedies, choice }: ReadingProblem): void {
    const actions = remedies
      .flatMap((remedy) => REMEDIES[remedy] ?? [])
      .map(({ label, change }) => ({ label, run: () => void this.reread(change) }));
    if (choice) this.use.setState(({ drop }) => ({ drop: { ...drop!, question: { message, choice, actions } } }));
    else this.refuse({ message, actions });
  }
}
