import type { Metadata } from "next";

export const metadata: Metadata = { title: "Corpus" };

export { CorpusPage as default } from "../../components/corpus/CorpusPage.tsx";
