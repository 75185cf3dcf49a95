/**
 * `free`, for bytes that have passed through an API of the browser, such as a response, a store or a digest. Chromium
 * keeps those until a collection, detached or not, but drops at once what is posted to a channel that then closes.
 */
export function freeSeen({ buffer, byteLength }: Uint8Array): void {
  // A view of part of a buffer may have neighbours that are still in use.
  if (byteLength === 0 || byteLength < buffer.byteLength) return;
  const { port1, port2 } = new MessageChannel();
  port1.postMessage(null, [buffer]);
  port1.close();
  port2.close();
}
