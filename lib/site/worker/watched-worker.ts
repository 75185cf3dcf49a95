/** A Worker whose page must learn of its death. */
export class WatchedWorker {
  /** Holds a Web Lock for as long as this Worker lives, which is the only sign that a page gets of its death. */
  holdLock(name: string): Promise<void> {
    return new Promise((held) => void navigator.locks.request(name, () => new Promise(() => held())));
  }
}
