import { type JSX, useState } from "react";
import { Dialog } from "../controls/Dialog.tsx";

const CONFIRM_MS = 2000;

/** Copies the address. Where the browser gives no clipboard, it shows the address to be copied by hand. */
export function ShareButton(): JSX.Element {
  const [copied, setCopied] = useState(false);
  const [manual, setManual] = useState<string | null>(null);

  async function share(): Promise<void> {
    try {
      await navigator.clipboard.writeText(location.href);
      setCopied(true);
      setTimeout(() => setCopied(false), CONFIRM_MS);
    } catch {
      setManual(location.href);
    }
  }

  return (
    <>
      <button className="button button-primary min-w-16 justify-center" onClick={share} aria-live="polite">
        {copied ? "Copied" : "Share"}
      </button>
      {manual && (
        <Dialog title="Share" onClose={() => setManual(null)}>
          <label className="grid gap-2">
            This browser does not let the page copy. Copy the link from here:
            <input
              readOnly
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
