import type { Metadata } from "next";

export const metadata: Metadata = { title: "Method" };

export { MethodPage as default } from "../../components/method/MethodPage.tsx";
