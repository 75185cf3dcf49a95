import { type JSX, type ReactNode, useEffect, useRef } from "react";

/** Modal for as long as it is mounted. */
export function Dialog({
  title,
  onClose,
  children,
}: {
  title: string;
  onClose(): void;
  children: ReactNode;
}): JSX.Element {
  const ref = useRef<HTMLDialogElement>(null);
  useEffect(() => ref.current!.showModal(), []);
  return (
    <dialog
      ref={ref}
      onClose={onClose}
      aria-label={title}
      className="card m-auto max-h-[85vh] max-w-[min(60rem,94vw)] p-5 text-sm backdrop:bg-black/40"
    >
      <form method="dialog" className="mb-3 flex items-start justify-between gap-6">
        <h2 className="heading">{title}</h2>
        <button className="button">Close</button>
      </form>
      {children}
    </dialog>
  );
}
