/** The browser asks before the page is left while `isAtRisk`, until the function that this gives is called. */
export function askBeforeLeaving(isAtRisk: () => boolean): () => void {
  const ask = (event: BeforeUnloadEvent): void => void (isAtRisk() && event.preventDefault());
  addEventListener("beforeunload", ask);
  return () => removeEventListener("beforeunload", ask);
}
