import { type JSX, type RefObject, useLayoutEffect, useRef } from "react";
import type { Description } from "../../lib/figures/values.ts";

const GAP = 8;

/** Stands below `anchor`, or above it if there is no room. It is fixed, so a chart that scrolls does not clip it. */
export function Tooltip({
  anchor,
  title,
  lines,
}: Description & { anchor: RefObject<HTMLElement | null> }): JSX.Element {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    function position(): void {
      const [box, own] = [anchor.current!.getBoundingClientRect(), ref.current!.getBoundingClientRect()];
      const left = Math.min(box.left + box.width / 2 - own.width / 2, innerWidth - own.width - 2 * GAP);
      const top = box.bottom + own.height + GAP < innerHeight ? box.bottom + GAP : box.top - own.height - GAP;
      ref.current!.style.translate = `${Math.round(Math.max(GAP, left))}px ${Math.round(Math.max(GAP, top))}px`;
    }
    // Measuring now would lay the page out once more than the frame does.
    const frame = requestAnimationFrame(position);
    addEventListener("scroll", position, true);
    return () => {
      cancelAnimationFrame(frame);
      removeEventListener("scroll", position, true);
    };
  });
  return (
    <div
      ref={ref}
      className="card pointer-events-none fixed top-0 left-0 z-30 w-max max-w-[min(26rem,92vw)] px-2.5 py-2 text-xs"
    >
      <p className="mb-1 font-semibold">{title}</p>
      {lines.map(([name, value], index) => (
        <p key={index} className="flex justify-between gap-4">
          <span className="text-muted">{name}</span> <span className="shrink-0 tabular-nums">{value}</span>
        </p>
      ))}
    </div>
  );
}
