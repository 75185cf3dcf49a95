/** The site's build holds this in place of its base path. `errata serve` and `errata export` write the real one. */
export const BASE_PLACEHOLDER = "/__errata_base__";
