import { Option } from "commander";

export interface PublishedFlag {
  asPublished?: boolean;
}

/** JSON and study files hold both kinds of measure, so this chooses only what is printed and drawn. */
export function publishedOption(): Option {
  return new Option("--as-published", "show the paper's distance and probe scores (default: standardised, calibrated)");
}
