import { mapValues } from "../../lib/base/arrays.ts";
import type { Ink } from "../../lib/figures/figure.ts";

export type Colour = Ink | "paper" | "panel" | "rule";
export type Palette = Record<Colour, string>;

/** Light, then dark. Blue against vermilion is safe for colour-blind readers; a mask also has a shape of its own. */
const COLOURS: Record<Colour, [string, string]> = {
  paper: ["#fcfbf8", "#15171b"],
  panel: ["#f2efe8", "#20232a"],
  rule: ["#dcd7cc", "#363a43"],
  text: ["#22211f", "#e9e6df"],
  muted: ["#66625b", "#a3a199"],
  clean: ["#1765a8", "#6db4f2"],
  noisy: ["#ba3d14", "#ff8f66"],
  masked: ["#962a85", "#ea95dc"],
  control: ["#7a6a00", "#d9c84f"],
  attention: ["#0d6e5a", "#5fd0b0"],
  gain: ["#44418f", "#aaa7f5"],
  loss: ["#b07d00", "#e6c24d"],
  chosen: ["#4a7a08", "#b0dc5a"],
  compared: ["#3c4a63", "#a9b9d8"],
  a: ["#ba3d14", "#ff8f66"],
  b: ["#4b47b8", "#a5a2ff"],
  c: ["#00806f", "#5fd0b0"],
  d: ["#22211f", "#e9e6df"],
  e: ["#b88700", "#e6c24d"],
};

/** Follows the page's theme. */
export const PAGE_PALETTE: Palette = mapValues(COLOURS, (_, name) => `var(--${name})`);

/** For a file, which ends up on white paper whatever the page's theme. */
export const PRINT_PALETTE: Palette = { ...mapValues(COLOURS, ([light]) => light), paper: "#ffffff" };

export const PALETTE_CSS = `:root{${Object.entries(COLOURS)
  .map(([name, [light, dark]]) => `--${name}:light-dark(${light},${dark})`)
  .join(";")}}`;
