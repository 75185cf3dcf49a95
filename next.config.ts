import type { NextConfig } from "next";
import { BASE_PLACEHOLDER } from "./lib/site/base-path.ts";

const config: NextConfig = {
  output: "export",
  trailingSlash: true,
  basePath: BASE_PLACEHOLDER,
  env: { NEXT_PUBLIC_BASE_PATH: BASE_PLACEHOLDER },
  agentRules: false,
  // `tsc` runs once, over everything, in .ci/run.
  typescript: { ignoreBuildErrors: true },
  // An install from git builds inside another project's folder, whose lock file Next would take for the root.
  turbopack: { root: import.meta.dirname },
};

export default config;
