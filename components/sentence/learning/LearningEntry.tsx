import { type JSX, useEffect } from "react";
import { percent } from "../../../lib/base/format.ts";
import { sweepScratch } from "../../../lib/site/learning/scratch-folder.ts";
import { openLearning, useLearningStatus } from "../../../lib/site/stores/learning/status.ts";
import { useDrop } from "../../controls/Files.tsx";
import { later } from "../../shell/later.tsx";

/** Opens the dialog. While that is closed, it shows how far the work has come. Without a label it shows only that. */
export function LearningButton({ label, primary }: { label?: string; primary?: boolean }): JSX.Element | null {
  const face = useLearningStatus(({ running }) => (running ? `${running.title}… ${percent(running.share)}` : label));
  return face ? (
    <button className={`button tabular-nums ${primary ? "button-primary" : ""}`} onClick={() => openLearning()}>
      {face}
    </button>
  ) : null;
}

const LearningDialog = later<object>(
  "trains probes",
  async () => (await import("./LearningDialog.tsx")).LearningDialog,
);

/** The open dialog takes any file. The page itself takes only what may be probes, and leaves other dialogs their files. */
function onDrop(files: File[]): void {
  const mayBeProbes = files.length === 1 && /\.json(\.gz)?$/i.test(files[0].name);
  if (useLearningStatus.getState().isOpen || (mayBeProbes && !document.querySelector("dialog[open]")))
    openLearning(files);
}

export function Learning(): JSX.Element | false {
  const isOpen = useLearningStatus((status) => status.isOpen);
  useDrop(onDrop);
  // A tab that was closed in the middle of training has left its states behind.
  useEffect(() => void sweepScratch(), []);
  return isOpen && <LearningDialog />;
}
