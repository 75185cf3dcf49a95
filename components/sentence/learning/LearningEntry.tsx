import { type JSX, lazy, Suspense, useEffect } from "react";
import { percent } from "../../../lib/base/format.ts";
import { sweepScratch } from "../../../lib/site/learning/scratch-folder.ts";
import { openLearning, useLearningStatus } from "../../../lib/site/stores/learning/status.ts";
import { Dialog } from "../../controls/Dialog.tsx";
import { useDrop } from "../../controls/Files.tsx";

/** Opens the dialog. While that is closed, it shows how far the work has come. Without a label it shows only that. */
export function LearningButton({ label, primary }: { label?: string; primary?: boolean }): JSX.Element | null {
  const face = useLearningStatus(({ running }) => (running ? `${running.title}… ${percent(running.share)}` : label));
  return face ? (
    <button className={`button tabular-nums ${primary ? "button-primary" : ""}`} onClick={() => openLearning()}>
      {face}
    </button>
  ) : null;
}

function NotLoaded(): JSX.Element {
  return (
    <Dialog title="Train probes" onClose={() => useLearningStatus.setState({ isOpen: false })}>
      <p role="alert">
        Could not download the script that trains probes. Reload the page: its address keeps your work.
      </p>
    </Dialog>
  );
}

const LearningDialog = lazy(() =>
  import("./LearningDialog.tsx").then(
    (module) => ({ default: module.LearningDialog }),
    () => ({ default: NotLoaded }),
  ),
);

/** The open dialog takes any file. The page itself takes only what may be probes, and leaves other dialogs their files. */
function onDrop(files: File[]): void {
  const mayBeProbes = files.length === 1 && /\.json(\.gz)?$/i.test(files[0].name);
  if (useLearningStatus.getState().isOpen || (mayBeProbes && !document.querySelector("dialog[open]")))
    openLearning(files);
}

export function Learning(): JSX.Element {
  const isOpen = useLearningStatus((status) => status.isOpen);
  useDrop(onDrop);
  // A tab that was closed in the middle of training has left its states behind.
  useEffect(() => void sweepScratch(), []);
  return <Suspense>{isOpen && <LearningDialog />}</Suspense>;
}
