/** The latest request wins: one runs at a time, a newer one aborts it, and only the newest waits. */
export class Latest {
  private controller = new AbortController();
  private last: Promise<unknown> | null = null;

  /** Aborts the request before, and gives the signal of this one, which does not wait for its turn. */
  begin(): AbortSignal {
    this.stop();
    return (this.controller = new AbortController()).signal;
  }

  stop(): void {
    this.controller.abort();
  }

  /** Gives null if the request was aborted before its turn, or failed after that. */
  run<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T | null> {
    const signal = this.begin();
    const started = this.last ? this.last.then(() => (signal.aborted ? null : work(signal))) : work(signal);
    const result = started.catch((error: unknown) => (signal.aborted ? null : Promise.reject(error)));
    const last: Promise<unknown> = (this.last = result
      .catch(() => {})
      .then(() => this.last === last && (this.last = null)));
    return result;
  }

  /** Resolves when none runs or waits. */
  async idle(): Promise<void> {
    while (this.last) await this.last;
  }
}
