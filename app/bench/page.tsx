import type { Metadata } from "next";

export const metadata: Metadata = { title: "Benchmark" };

export { BenchPage as default } from "../../components/bench/BenchPage.tsx";
