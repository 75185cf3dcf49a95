import { type JSX, useEffect, useState } from "react";
import { percent, quoted, statePhrase } from "../../../lib/base/format.ts";
import { taskKey } from "../../../lib/model/task.ts";
import { inTypeOrder, typeTitle } from "../../../lib/noise/error-types.ts";
import type { ProbeFile, StoredProbes } from "../../../lib/probes/probe-file.ts";
import { useCatalog } from "../../../lib/site/client/catalog.ts";
import { forgetProbes, keepProbes, keptPath, readKeptProbes } from "../../../lib/site/stores/learning/kept.ts";
import { isRunning, showFailure, takeFiles, useLearning } from "../../../lib/site/stores/learning/learning.ts";
import type { Runnable } from "../../../lib/site/stores/resolve.ts";
import { FileButton } from "../../controls/Files.tsx";
import { saveFile } from "../../figure/save.ts";
import { KeptStudy } from "./KeptStudy.tsx";

export function saveProbes(file: ProbeFile): void {
  saveFile(`${file.model}.${taskKey(file)}.probes.json`, JSON.stringify(file), "application/json");
}

function QualityCells({ calibration }: StoredProbes): JSX.Element {
  if (!calibration) return <td colSpan={3}>not calibrated</td>;
  const { recall, falseAlarms, training } = calibration;
  const best = Math.max(0, ...(recall ?? []));
  return (
    <>
      <td>{best > 0 ? `${percent(best)} at ${statePhrase(recall!.indexOf(best))}` : "none"}</td>
      <td>{percent(Math.max(...falseAlarms))}</td>
      <td className="[overflow-wrap:anywhere] max-sm:hidden">{training.corpora.test.name}</td>
    </>
  );
}

function Quality({ file }: { file: ProbeFile }): JSX.Element {
  return (
    <table className="data-table">
      <thead>
        <tr className="align-bottom">
          <th scope="col">Error</th>
          <th scope="col">Errors found, at best</th>
          <th scope="col">False alarms, at worst</th>
          <th scope="col" className="max-sm:hidden">
            Tested on
          </th>
        </tr>
      </thead>
      <tbody>
        {inTypeOrder(Object.keys(file.probes)).map((type) => (
          <tr key={type}>
            <th scope="row" className="max-w-40 font-normal break-words">
              {typeTitle(type)}
            </th>
            <QualityCells {...file.probes[type]} />
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** Common words that the text had too few correct uses of. They always score 0, which must not pass for a verdict. */
function Unjudged({ file }: { file: ProbeFile }): JSX.Element | false {
  const words = Object.values(file.probes).flatMap(({ calibration }) =>
    Object.entries(calibration?.thresholds ?? {}).flatMap(([key, states]) =>
      states.some(Boolean) || key.startsWith("<") ? [] : [quoted(key)],
    ),
  );
  return (
    words.length > 0 && (
      <p className="text-xs text-muted">
        The text had too few correct uses of {[...new Set(words)].join(", ")} to judge by, so these always score 0. A
        longer text may help.
      </p>
    )
  );
}

/** What the browser keeps for the model: its probes with their test results, and its study. */
export function KeptProbes({ subject }: { subject: Runnable }): JSX.Element {
  const path = useCatalog(() => keptPath(subject, "probes"));
  const running = useLearning(isRunning);
  const [read, setRead] = useState<{ subject: Runnable; file: ProbeFile | null }>();
  const [removed, setRemoved] = useState<ProbeFile | null>(null);
  useEffect(() => {
    let isCurrent = true;
    readKeptProbes(subject).then((file) => isCurrent && setRead({ subject, file }), showFailure);
    return () => void (isCurrent = false);
  }, [subject, path]);
  const file = path && read?.subject === subject ? read.file : null;
  const remove = (): void => void forgetProbes(subject).then(() => setRemoved(file), showFailure);
  const putBack = (): void => void keepProbes(subject, removed!).then(() => setRemoved(null), showFailure);
  return (
    <>
      <section aria-label="Your probes" hidden={running && !path} className="grid grid-cols-1 gap-2 ruled">
        {file && <Quality file={file} />}
        {file && <Unjudged file={file} />}
        <div className="flex flex-wrap items-center gap-2">
          {file && (
            <button className="button" onClick={() => saveProbes(file)}>
              Download the probes
            </button>
          )}
          {path && (
            <button className="button" disabled={running} onClick={remove}>
              Remove the probes
            </button>
          )}
          {removed && !path && (
            <button className="button" onClick={putBack}>
              Put them back
            </button>
          )}
          {!running && <FileButton plain label="Open a file of probes" onFiles={(files) => void takeFiles(files)} />}
          {!path && (
            <p className="text-xs text-muted">
              from another browser, or <code>errata probe train --out</code>
            </p>
          )}
        </div>
      </section>
      {/* A plan is of one model and its probes. */}
      <KeptStudy key={path} subject={subject} hasProbes={path !== undefined} />
    </>
  );
}
