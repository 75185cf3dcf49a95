import type { Figure } from "../../lib/figures/figure.ts";
import type { Table } from "../../lib/figures/table-csv.ts";

export function saveFile(name: string, content: BlobPart, type: string): void {
  const link = Object.assign(document.createElement("a"), {
    download: name,
    href: URL.createObjectURL(new Blob([content], { type })),
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Three times the drawn size prints sharply. Browsers refuse a canvas much wider than `MAX_PIXELS`. */
const PNG_SCALE = 3;
const MAX_PIXELS = 8000;

async function svgOf(figure: Figure): Promise<{ svg: string; width: number; height: number }> {
  return (await import("../charts/standalone.tsx")).standaloneFigure(figure);
}

async function pngOf(figure: Figure): Promise<Blob> {
  const { svg, width, height } = await svgOf(figure);
  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  await image.decode();
  const scale = Math.min(PNG_SCALE, MAX_PIXELS / width);
  const canvas = new OffscreenCanvas(Math.round(width * scale), Math.round(height * scale));
  canvas.getContext("2d")!.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

export const FIGURE_FORMATS = {
  SVG: { type: "image/svg+xml", make: async (figure: Figure) => (await svgOf(figure)).svg },
  PNG: { type: "image/png", make: pngOf },
  CSV: {
    type: "text/csv",
    make: async (figure: Figure) => (await import("../../lib/figures/csv.ts")).figureCsv(figure),
  },
};

export async function saveFigure(figure: Figure, format: keyof typeof FIGURE_FORMATS): Promise<void> {
  const { type, make } = FIGURE_FORMATS[format];
  saveFile(`errata-${figure.id}.${format.toLowerCase()}`, await make(figure), type);
}

export async function saveTable(id: string, table: Table): Promise<void> {
  const { tableCsv } = await import("../../lib/figures/table-csv.ts");
  saveFile(`errata-${id}.csv`, tableCsv(table), "text/csv");
}
