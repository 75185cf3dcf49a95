import { mean } from "../../base/arrays.ts";
import { signed } from "../../base/format.ts";
import type { Cell, Heatmap, Scale } from "../../figures/figure.ts";
import { fixed } from "../../figures/values.ts";
import { roundMax } from "./axes.ts";
import { inEach, joinContexts, mapPair, type Pair, PAIR_INKS, pairNames, variantTitle } from "./variants.ts";

/** Says what a map of differences shows. Its `sides` are the two variants' maps. */
export type ReadDifference = (difference: Heatmap, ids: Pair<string>) => string;

/** The second map with the first one's columns. Two studies of different sizes need not show the same tags. */
function withColumnsOf({ columns }: Heatmap, map: Heatmap): Heatmap {
  const places = columns.map(({ label }, column) =>
    map.columns[column]?.label === label ? column : map.columns.findIndex((other) => other.label === label),
  );
  return {
    ...map,
    columns: places.map((place, column) => map.columns[place] ?? columns[column]),
    cells: map.cells.map((row) => places.map((place) => row[place] ?? null)),
  };
}

/** Two variants' maps on one scale, and the first less the second, in the colour of whichever is higher. */
export function differenceMap(maps: Pair<Heatmap>, ids: Pair<string>, read: ReadDifference): Heatmap {
  const [first] = maps;
  const titles = mapPair(ids, variantTitle);
  const max = Math.max(...maps.map(({ scale }) => scale.max));
  const sides = mapPair([first, withColumnsOf(first, maps[1])], (map, side): Heatmap => ({
    ...map,
    scale: { ...map.scale, max },
    caption: { text: titles[side], ink: PAIR_INKS[side] },
  }));
  const cells = first.cells.map((row, step) =>
    row.map((a, column): Cell | null => {
      const b = sides[1].cells[step][column];
      if (!a || !b) return null;
      return {
        value: a.value - b.value,
        ghost: a.ghost === undefined || b.ghost === undefined ? undefined : a.ghost - b.ghost,
        marks: a.marks?.filter((mark) => mark === "masked" || mark === "selected"),
        details: { [titles[0]]: a.value, [titles[1]]: b.value },
      };
    }),
  );
  // Columns with a scale of their own keep one. Each is from the unmasked results, to hold still while heads are toggled.
  const [scale, ownScale] = [false, true].map((own): Scale => {
    const covered = cells.flatMap((row) => row.filter((_, column) => Boolean(first.columns[column].scale) === own));
    const max = roundMax(covered.map((cell) => cell?.ghost ?? cell?.value));
    return { name: pairNames(ids).join(" − "), max, ink: "chosen", negativeInk: "compared" };
  });
  const difference: Heatmap = {
    ...first,
    id: `${first.id}-compared`,
    context: [...joinContexts(maps.map(({ context }) => context)), `Measure: ${first.scale.name}`],
    columns: first.columns.map((column) => ({ ...column, scale: column.scale && ownScale })),
    cells,
    scale,
    notes: [],
    legend: first.legend.flatMap((entry) => (entry.symbol === "ramp" ? [{ ...entry, scale: ownScale }] : [])),
    caption: { text: "Difference", ink: "text" },
    sides: [...sides],
  };
  return { ...difference, reading: read(difference, ids) };
}

export const readHeadDifference: ReadDifference = ({ cells, steps, columns, sides = [] }, ids) => {
  if (cells.flat().every((cell) => cell === null)) return sides[0].reading;
  const sizes = cells.flat().map((cell) => Math.abs(cell?.value ?? 0));
  const widest = sizes.indexOf(Math.max(...sizes));
  const [step, column] = [Math.floor(widest / columns.length), widest % columns.length];
  if (sizes[widest] < 5e-4) return `${pairNames(ids).join(" and ")} differ at no head.`;
  const values = mapPair(ids, (_, side) => fixed(sides[side].cells[step][column]!.value, 3));
  const leaders = sides.map((side) =>
    side.cells.map((row) => row.findIndex((cell) => cell?.marks?.includes("robustness"))),
  );
  const same = leaders[0].filter((head, layer) => head >= 0 && head === leaders[1][layer]).length;
  return (
    `The ${sides[0].scale.name} differs most at ${steps[step].name.toLowerCase()}, ${columns[column].name}: ${inEach(values, ids)}. ` +
    `They have the same Robustness Head in ${same} of ${steps.length} layers.`
  );
};

export const readAttentionDifference: ReadDifference = ({ cells, columns }, ids) => {
  const [chosen, compared] = pairNames(ids);
  const shifts = columns
    .map(({ name }, column) => ({
      name: name.replace(/ \([^(]*\)$/, ""),
      shift: mean(cells.flatMap((row) => row[column]?.value ?? [])) || 0,
    }))
    .filter((_, column) => !columns[column].scale)
    .sort((a, b) => b.shift - a.shift);
  const [most, least] = [shifts[0], shifts[shifts.length - 1]];
  const changes = [
    ...(most?.shift >= 5e-4 ? [`more at ${most.name} (${signed(most.shift, 3)})`] : []),
    ...(least?.shift <= -5e-4 ? [`less at ${least.name} (${signed(least.shift, 3)})`] : []),
  ];
  return changes.length > 0
    ? `Averaged over the layers, these heads look ${changes.join(" and ")} in ${chosen} than in ${compared}.`
    : `These heads look at the same words in ${chosen} as in ${compared}.`;
};
