import { later } from "../shell/later.tsx";

// A visitor who adds no model never fetches these.

export const AddModel = later("adds models", async () => (await import("./AddModel.tsx")).AddModel);
export const LinkOffer = later("adds models", async () => (await import("./LinkOffer.tsx")).LinkOffer);
export const DecoderOffer = later("adds models", async () => (await import("./DecoderOffer.tsx")).DecoderOffer);
export const BuildMeter = later("adds models", async () => (await import("./BuildMeter.tsx")).BuildMeter);
