import type { JSX } from "react";
import { messageOf } from "../../../lib/base/errors.ts";
import { counted } from "../../../lib/base/format.ts";
import { explorerPath } from "../../../lib/model/pack/layout.ts";
import { notify } from "../../../lib/site/client/notices.ts";
import { type Explorable, selectionCsv } from "../../../lib/site/stores/corpus/explorer.ts";
import { studyFileName } from "../../../lib/site/stores/own-work.ts";
import type { Answer } from "../../../lib/study/rows/explorer/explorer.ts";
import { Icon } from "../../controls/Icon.tsx";
import { saveFile } from "../../figure/save.ts";

export function Downloads({ explorable, answer }: { explorable: Explorable; answer: Answer }): JSX.Element {
  const { study, rows } = explorable;
  const saveSelection = (): void =>
    void selectionCsv(answer).then(
      (csv) => saveFile("errata-selection.csv", csv, csv.type),
      (error: unknown) => notify(`The export failed: ${messageOf(error)}`),
    );
  return (
    <>
      <button className="button gap-1 pl-1.5 tabular-nums" disabled={answer.count === 0} onClick={saveSelection}>
        <Icon name="download" /> {counted(answer.count, "row")} as CSV
      </button>
      {typeof rows !== "string" && (
        <button
          className="button gap-1 pl-1.5"
          title="Dropped on this page together with the study’s file, it can be explored in another browser."
          onClick={() => saveFile(explorerPath(studyFileName(study)), rows, "application/gzip")}
        >
          <Icon name="download" /> The explorer’s file
        </button>
      )}
    </>
  );
}
