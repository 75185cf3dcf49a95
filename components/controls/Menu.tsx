import { type JSX, type KeyboardEvent, type ReactNode, useId, useState } from "react";

interface Props {
  /** Of the button. */
  id?: string;
  /** For a face that is not its own name. */
  label?: string;
  face: ReactNode;
  className?: string;
  /** Of several like it, this is the one in use. */
  current?: boolean;
  children: ReactNode;
}

/** A button and its pop-over. The browser closes it on Escape or a click outside, and returns the focus. */
export function Menu({ id: buttonId, label, face, className = "button", current, children }: Props): JSX.Element {
  const id = useId();
  const [open, setOpen] = useState(false);

  function moveFocus(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!open || !step) return;
    event.preventDefault();
    const items = [...document.getElementById(id)!.querySelectorAll<HTMLElement>("button, input")];
    items.at((items.indexOf(event.target as HTMLElement) + step) % items.length)?.focus();
  }

  return (
    <>
      <button
        id={buttonId}
        className={className}
        aria-label={label}
        aria-current={current || undefined}
        popoverTarget={id}
        onKeyDown={moveFocus}
      >
        {face}
      </button>
      <div
        id={id}
        popover="auto"
        className="card menu"
        onKeyDown={moveFocus}
        onBeforeToggle={({ newState }) => setOpen(newState === "open")}
      >
        {open && children}
      </div>
    </>
  );
}

interface ItemProps {
  onClick(): void;
  /** For one of several choices. */
  pressed?: boolean;
  /** It is the one in use, which its children show. */
  current?: boolean;
  title?: string;
  children: ReactNode;
}

export function MenuItem({ onClick, pressed, current, title, children }: ItemProps): JSX.Element {
  return (
    <button
      aria-pressed={pressed}
      aria-current={current || undefined}
      title={title}
      className="touch-target block w-full rounded px-2.5 py-1.5 text-left hover:bg-panel aria-pressed:bg-text aria-pressed:text-paper"
      onClick={({ currentTarget }) => {
        currentTarget.closest<HTMLElement>("[popover]")!.hidePopover();
        onClick();
      }}
    >
      {children}
    </button>
  );
}
