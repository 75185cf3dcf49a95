import type { JSX, ReactNode } from "react";

interface Props<T extends string> {
  label: string;
  value: T | undefined;
  /** Each value with its name. */
  options: readonly (readonly [T, string])[];
  onChange(value: T): void;
}

/** For a few short options, all in view. */
export function Segmented<T extends string>({ label, value, options, onChange }: Props<T>): JSX.Element {
  return (
    <div role="group" aria-label={label} className="inline-flex flex-wrap rounded-md bg-panel p-0.5 text-xs">
      {options.map(([option, name]) => (
        <button
          key={option}
          aria-pressed={option === value}
          onClick={() => onChange(option)}
          className="touch-target rounded px-2 py-1 whitespace-nowrap text-muted hover:text-text aria-pressed:bg-paper aria-pressed:text-text aria-pressed:shadow-[0_0_0_1px_var(--rule)]"
        >
          {name}
        </button>
      ))}
    </div>
  );
}

export function Select<T extends string>({ label, value, options, onChange }: Props<T>): JSX.Element {
  return (
    <label className="inline-flex max-w-full items-center gap-1.5 text-xs text-muted">
      <span className="shrink-0">{label}</span>
      <select
        aria-label={label}
        value={value}
        onChange={({ target }) => onChange(target.value as T)}
        className="button min-w-0 max-w-64 px-1.5"
      >
        {options.map(([option, name]) => (
          <option key={option} value={option}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}

export function Switch({
  on,
  onChange,
  children,
}: {
  on: boolean;
  onChange(on: boolean): void;
  children: ReactNode;
}): JSX.Element {
  return (
    <button
      role="switch"
      aria-checked={on}
      onClick={() => onChange(!on)}
      className="group touch-target inline-flex h-7 items-center gap-1.5 text-xs whitespace-nowrap"
    >
      <span className="flex h-4 w-7 shrink-0 rounded-full border border-muted p-0.5 group-aria-checked:border-text group-aria-checked:bg-text">
        <span className="size-2.5 rounded-full bg-muted transition-transform group-aria-checked:translate-x-3 group-aria-checked:bg-paper" />
      </span>
      {children}
    </button>
  );
}
