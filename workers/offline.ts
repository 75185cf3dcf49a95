// An exported site's service worker. The host always comes first; the copy that lib/site/client/offline.ts keeps is only
// for when it cannot be reached.

interface FetchEvent extends Event {
  request: Request;
  respondWith(response: Promise<Response>): void;
}

const PACK_FILE = /\/models\/files\/[0-9a-f]{64}\.bin$/;

/** A page keeps only the runtime that it used. WebGPU's also runs on a CPU, so it can stand in for WASM's. */
function forWebGpu(path: string): string {
  return path.replace("/ort.wasm.", "/ort.webgpu.").replace(/threaded\.wasm$/, "threaded.asyncify.wasm");
}

async function hostOrCopy(request: Request): Promise<Response> {
  try {
    return await fetch(request);
  } catch (error) {
    const { origin, pathname } = new URL(request.url);
    // A host adds the slash that a page's address lacks.
    const path = pathname.replace(/\/[\w-]+$/, "$&/");
    const copyOf = (wanted: string): Promise<Response | undefined> =>
      caches.match(origin + wanted, { ignoreVary: true });
    const copy = (await copyOf(path)) ?? (await copyOf(forWebGpu(path)));
    if (!copy) throw error;
    // A response with no address of its own takes the request's, whose query and fragment a Worker's script reads.
    return new Response(copy.body, copy);
  }
}

addEventListener("fetch", (event) => {
  const fetchEvent = event as FetchEvent;
  // The page caches a pack's files by itself, and limits how many it asks for. They go straight to the host.
  if (PACK_FILE.test(fetchEvent.request.url)) return;
  // So does a download from the hub.
  if (new URL(fetchEvent.request.url).origin !== location.origin) return;
  fetchEvent.respondWith(hostOrCopy(fetchEvent.request));
});

addEventListener("activate", () => void (self as unknown as { clients: { claim(): Promise<void> } }).clients.claim());
