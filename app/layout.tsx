import "@fontsource-variable/inter";
import "@fontsource-variable/source-serif-4";
import "@fontsource-variable/source-serif-4/wght-italic.css";
import type { Metadata } from "next";
import type { JSX, ReactNode } from "react";
import { PALETTE_CSS } from "../components/charts/palette.ts";
import { FIRST_PAINT_SCRIPT } from "../components/shell/first-paint.ts";
import "./globals.css";

export const metadata: Metadata = {
  title: { default: "Errata", template: "%s · Errata" },
  description: "See how a model notices and repairs grammatical errors, layer by layer, in your browser.",
};

export default function RootLayout({ children }: { children: ReactNode }): JSX.Element {
  return (
    <html lang="en" suppressHydrationWarning>
      <head>
        <style dangerouslySetInnerHTML={{ __html: PALETTE_CSS }} />
        <script dangerouslySetInnerHTML={{ __html: FIRST_PAINT_SCRIPT }} />
      </head>
      <body>{children}</body>
    </html>
  );
}
