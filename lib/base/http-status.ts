/** Whether a host's answer means "not now" rather than "no". */
export function isPassingStatus(status: number): boolean {
  return status === 408 || status === 429 || status >= 500;
}

/** In seconds. From the hub's `RateLimit: "api";r=0;t=55`, where no request remains, or else from `Retry-After`. */
export function askedWait(headers: Pick<Headers, "get">): number {
  const reset = /;\s*r=0\s*;\s*t=(\d+)/.exec(headers.get("ratelimit") ?? "")?.[1];
  const after = reset ?? headers.get("retry-after") ?? "";
  return /^\d+$/.test(after) ? Number(after) : Math.max(0, (Date.parse(after) - Date.now()) / 1000 || 0);
}
