import { verbRule } from "./shared/verb.ts";

export const verbForm = verbRule("verbForm");
