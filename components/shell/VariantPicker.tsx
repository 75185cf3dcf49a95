import type { JSX } from "react";
import { BASE_VARIANT, variantId } from "../../lib/model/pack/variant.ts";
import { describeVariant } from "../../lib/sentence/figures/variants.ts";
import { useCatalog, variantsOf } from "../../lib/site/client/catalog.ts";
import type { VariantChoice } from "../../lib/site/links/sentence-link.ts";
import { Icon } from "../controls/Icon.tsx";
import { Menu, MenuItem } from "../controls/Menu.tsx";

const SWATCHES = ["rounded-full bg-chosen", "bg-compared"];

/** The colour and shape that a side of a comparison has in every chart. */
export function Swatch({ side }: { side: number }): JSX.Element {
  return <span className={`inline-block size-2 shrink-0 ${SWATCHES[side]}`} />;
}

interface MenuProps {
  label: string;
  /** Undefined is no variant. */
  options: (string | undefined)[];
  value: string | undefined;
  side: number | undefined;
  isBuilding(variant: string): boolean;
  onPick(variant: string | undefined): void;
}

const NO_COMPARISON = { title: "nothing", about: "Show one variant alone." };

function VariantMenu({ label, options, value, side, isBuilding, onPick }: MenuProps): JSX.Element {
  const describe = (variant?: string): typeof NO_COMPARISON => (variant ? describeVariant(variant) : NO_COMPARISON);
  const face = (
    <>
      <span className="text-muted">{label}</span> {side !== undefined && <Swatch side={side} />}
      <span className="truncate">{describe(value).title}</span>
      <Icon name="chevron" />
    </>
  );
  return (
    <Menu face={face} className="button max-w-full gap-1.5 pr-1">
      {options.map((option) => (
        <MenuItem key={option ?? ""} onClick={() => option !== value && onPick(option)}>
          <span className={option === value ? "font-semibold" : ""}>{describe(option).title}</span>{" "}
          <span className="block text-xs text-muted">
            {describe(option).about} {option && isBuilding(option) && <i>On its way.</i>}
          </span>
        </MenuItem>
      ))}
    </Menu>
  );
}

interface Props {
  /** Their variants are offered. */
  models: string[];
  choice: VariantChoice;
  onChange(choice: VariantChoice): void;
}

/** Nothing if there is no choice. */
export function VariantPicker({ models, choice, onChange }: Props): JSX.Element | null {
  const catalog = useCatalog((state) => state.catalog);
  if (!catalog) return null;
  const { variant = BASE_VARIANT, compare } = choice;
  const variants = [...new Set([...variantsOf(catalog, models), variant])];
  if (variants.length < 2 && !compare) return null;
  const isBuilding = (name: string): boolean =>
    models.some((model) => catalog.building.includes(variantId(model, name)));
  const awaited = [variant, compare].find((name) => name && isBuilding(name));
  // Picking the compared variant swaps the two.
  const pick = (picked?: string): void =>
    onChange({
      variant: picked === BASE_VARIANT ? undefined : picked,
      compare: picked === compare ? variant : compare,
    });
  return (
    <div role="group" aria-label="Variants" className="flex flex-wrap items-center gap-1.5">
      <VariantMenu
        label="Variant"
        options={variants}
        value={variant}
        side={compare ? 0 : undefined}
        isBuilding={isBuilding}
        onPick={pick}
      />
      <VariantMenu
        label="Compare with"
        options={[undefined, ...variants.filter((other) => other !== variant)]}
        value={compare}
        side={compare ? 1 : undefined}
        isBuilding={isBuilding}
        onPick={(picked) => onChange({ variant: choice.variant, compare: picked })}
      />
      <p role="status" className="ml-1.5 text-xs text-muted empty:hidden">
        {awaited && `${describeVariant(awaited).title} is on its way: the server is building it.`}
      </p>
    </div>
  );
}
