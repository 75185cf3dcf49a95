import { type JSX, useEffect, useState } from "react";

type OnFiles = (files: File[]) => void;

/** A file dropped anywhere counts, since a near miss would make the browser leave the page to show it. */
export function useDrop(onFiles: (files: File[], transfer: DataTransfer) => void): boolean {
  const [over, setOver] = useState(false);
  useEffect(() => {
    const stop = new AbortController();
    function onDrag(event: DragEvent): void {
      // Text may still be dragged into a field.
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setOver(event.type === "dragover");
      if (event.type === "drop") onFiles([...event.dataTransfer.files], event.dataTransfer);
    }
    for (const type of ["dragover", "dragleave", "drop"] as const) addEventListener(type, onDrag, stop);
    return () => stop.abort();
  }, [onFiles]);
  return over;
}

interface Props {
  onFiles: OnFiles;
  label?: string;
  /** It is not the main thing to do. */
  plain?: boolean;
}

export function FileButton({ onFiles, label = "Choose a file", plain }: Props): JSX.Element {
  return (
    <label
      className={`button cursor-pointer outline-offset-1 outline-clean has-focus-visible:outline-2 ${plain ? "" : "button-primary"}`}
    >
      {label}
      <input
        type="file"
        multiple
        className="sr-only"
        onChange={({ target }) => {
          onFiles([...(target.files ?? [])]);
          target.value = "";
        }}
      />
    </label>
  );
}
