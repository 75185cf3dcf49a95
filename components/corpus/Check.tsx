import type { JSX, ReactNode } from "react";

export function Check({ on, onChange, children }: { on: boolean; onChange(): void; children: ReactNode }): JSX.Element {
  return (
    <label className="flex min-h-7 cursor-pointer items-center gap-2 text-sm [overflow-wrap:anywhere]">
      <input type="checkbox" checked={on} onChange={onChange} className="size-4 shrink-0 accent-text" />
      {children}
    </label>
  );
}
