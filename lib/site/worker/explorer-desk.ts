import { type Answer, Explorer } from "../../study/rows/explorer/explorer.ts";
import { readExplorerFile } from "../../study/rows/explorer/file.ts";
import type { ListedRow } from "../../study/rows/explorer/listed-row.ts";
import type { Question } from "../../study/rows/explorer/selection.ts";
import type { Study } from "../../study/study-file.ts";
import { fetchBytes } from "../fetch.ts";

/** The Worker that holds a study's rows, so that the page never handles more of them than it shows. */
export class ExplorerDesk {
  private explorer!: Explorer;

  /** `rows` is a path of the site, or the file itself. */
  async open(study: Study, rows: string | Blob): Promise<void> {
    const isPath = typeof rows === "string";
    const file = isPath ? new Blob([(await fetchBytes(rows)) as Uint8Array<ArrayBuffer>]) : rows;
    this.explorer = new Explorer(study, await readExplorerFile(file, study, isPath ? rows : undefined));
  }

  answer(question: Question): Answer {
    return this.explorer.answer(question);
  }

  rows(question: Question, start: number, end: number): ListedRow[] {
    return this.explorer.rows(question, start, end);
  }

  csv(question: Question): Blob {
    return this.explorer.csv(question);
  }
}
