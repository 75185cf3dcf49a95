import { type JSX, useState } from "react";
import { Dialog } from "./Dialog.tsx";

const CONFIRM_MS = 2000;

interface Props {
  label: string;
  /** What the text is, as in "the link". */
  what: string;
  text(): string;
}

/** Where the browser gives no clipboard, it shows the text to be copied by hand. */
export function CopyButton({ label, what, text }: Props): JSX.Element {
  const [copied, setCopied] = useState(false);
  const [manual, setManual] = useState<string | null>(null);

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text());
      setCopied(true);
      setTimeout(() => setCopied(false), CONFIRM_MS);
    } catch {
      setManual(text());
    }
  }

  return (
    <>
      <button className="button button-primary min-w-16 justify-center" onClick={copy} aria-live="polite">
        {copied ? "Copied" : label}
      </button>
      {manual && (
        <Dialog title={label} onClose={() => setManual(null)}>
          <label className="grid gap-2">
            This browser does not let the page copy. Copy {what} from here:
            <textarea
              readOnly
              rows={4}
              value={manual}
              onFocus={({ target }) => target.select()}
              className="rounded border border-rule p-2"
            />
          </label>
        </Dialog>
      )}
    </>
  );
}
