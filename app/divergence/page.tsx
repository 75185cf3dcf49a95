import type { Metadata } from "next";

export const metadata: Metadata = { title: "Divergence" };

export { DivergencePage as default } from "../../components/divergence/DivergencePage.tsx";
