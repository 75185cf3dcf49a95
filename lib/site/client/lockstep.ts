/**
 * Lets runs of the same batches take turns, a batch each, so that a stop leaves them all after the same one.
 * Only one computes at a time.
 */
export class Lockstep {
  /** How many batches each run has finished. Infinity once it has ended. */
  private readonly finished: number[];
  /** How many batches the leading run has been allowed. */
  private allowed = 0;
  private limit = Infinity;
  private waiting: (() => void)[] = [];

  constructor(runs: number) {
    this.finished = new Array<number>(runs).fill(0);
  }

  get hasStarted(): boolean {
    return this.allowed > 0;
  }

  /** Waits for this run's turn at a batch, counted from 0. False means that it must stop before it. */
  async turn(run: number, batch: number): Promise<boolean> {
    this.finish(run, batch);
    const mustWait = (): boolean => this.finished.some((count, other) => count < batch + Number(other < run));
    while (batch < this.limit && mustWait()) await new Promise<void>((wake) => this.waiting.push(wake));
    if (batch >= this.limit) return false;
    this.allowed = Math.max(this.allowed, batch + 1);
    return true;
  }

  /** The others no longer wait for this run. */
  end(run: number): void {
    this.finish(run, Infinity);
  }

  /** A run that is behind still catches up. */
  stop(): void {
    this.limit = this.allowed;
    this.wake();
  }

  private finish(run: number, count: number): void {
    this.finished[run] = count;
    this.wake();
  }

  private wake(): void {
    for (const wake of this.waiting.splice(0)) wake();
  }
}
