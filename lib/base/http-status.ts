/** Whether a host's answer means "not now" rather than "no". */
export function isPassingStatus(status: number): boolean {
  return status === 408 || status === 429 || status >= 500;
}
