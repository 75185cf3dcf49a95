import { type Remote, wrap } from "comlink";
import { create } from "zustand";
import { messageOf } from "../../../base/errors.ts";
import type { Answer } from "../../../study/rows/explorer/explorer.ts";
import type { ListedRow } from "../../../study/rows/explorer/listed-row.ts";
import { filtersSet, type Question } from "../../../study/rows/explorer/selection.ts";
import type { Study } from "../../../study/study-file.ts";
import type { ExplorerView } from "../../links/selection-fields.ts";
import type { ExplorerDesk } from "../../worker/explorer-desk.ts";
import { useSelection } from "./corpus.ts";

/** A study as it was stored, and its rows: a path of the site, or the file itself. */
export interface Explorable {
  study: Study;
  rows: string | Blob;
}

/** What the charts show. */
export type Subject = Explorable & Pick<Question, "group" | "published">;

interface ExplorerState {
  /** Whose rows the Worker holds or is reading. Null while there is no Worker. */
  rows: Explorable["rows"] | null;
  /** To the latest question that has been answered. */
  answer: Answer | null;
  /** A newer question is still being answered. */
  pending: boolean;
  problem: string | null;
}

const CLOSED: ExplorerState = { rows: null, answer: null, pending: false, problem: null };

export const useExplorer = create<ExplorerState>(() => CLOSED);

/** The stretch of the answer's rows that the table last asked for. Apart, so that scrolling redraws only the table. */
export const useListedRows = create<{ of?: Answer; start: number; rows: ListedRow[] }>(() => ({ start: 0, rows: [] }));

export function isExploring(view: ExplorerView): boolean {
  return view.explore || filtersSet(view).length > 0;
}

/** One Worker with one study's rows. Of each kind of request one runs, and only the newest waits. */
class Session {
  private readonly worker = new Worker(new URL("../../../../workers/explorer-desk.ts", import.meta.url));
  private readonly desk: Remote<ExplorerDesk> = wrap(this.worker);
  private readonly waiting = new Map<string, () => Promise<void>>();
  private queue: Promise<void>;
  private isClosed = false;

  constructor({ study, rows }: Explorable) {
    useExplorer.setState({ ...CLOSED, rows, pending: true });
    this.worker.addEventListener("error", (event) => {
      event.preventDefault();
      this.fail(`The script that reads the rows failed: ${event.message || "it could not be downloaded"}.`);
    });
    this.queue = this.desk.open(study, rows).catch(this.fail);
  }

  ask(question: Question): void {
    useExplorer.setState({ pending: true });
    this.request("answer", async () => {
      const answer = await this.desk.answer(question);
      if (!this.isClosed) useExplorer.setState({ answer, pending: this.waiting.has("answer") });
    });
  }

  list(of: Answer, start: number, end: number): void {
    this.request("rows", async () => {
      if (of !== useExplorer.getState().answer) return;
      useListedRows.setState({ of, start, rows: await this.desk.rows(of.question, start, end) });
    });
  }

  csv(question: Question): Promise<Blob> {
    return this.desk.csv(question);
  }

  close(): void {
    this.isClosed = true;
    this.worker.terminate();
  }

  private request(kind: string, work: () => Promise<void>): void {
    const isQueued = this.waiting.has(kind);
    this.waiting.set(kind, work);
    if (isQueued) return;
    const runNewest = async (): Promise<void> => {
      const newest = this.waiting.get(kind)!;
      this.waiting.delete(kind);
      if (!this.isClosed) await newest();
    };
    this.queue = this.queue.then(runNewest).catch(this.fail);
  }

  private readonly fail = (error: unknown): void => {
    if (!this.isClosed) useExplorer.setState({ answer: null, pending: false, problem: messageOf(error) });
    this.close();
  };
}

let session: Session | undefined;
let subject: Subject | undefined;

function close(): void {
  session?.close();
  session = undefined;
  useExplorer.setState(CLOSED);
}

function update(): void {
  const view = useSelection.getState();
  if (!subject || !isExploring(view)) return close();
  const { rows, problem } = useExplorer.getState();
  if (rows !== subject.rows) {
    close();
    session = new Session(subject);
  } else if (problem) return;
  session!.ask({ ...view, group: subject.group, published: subject.published });
}

useSelection.subscribe(update);

/** Says which study the page shows, if it has rows. They are fetched only once the user asks for them. */
export function exploreSubject(shown: Subject | undefined): void {
  subject = shown;
  update();
}

export function retryExplorer(): void {
  close();
  update();
}

export function listRows(of: Answer, start: number, end: number): void {
  session?.list(of, start, end);
}

export function selectionCsv({ question }: Answer): Promise<Blob> {
  return session!.csv(question);
}
