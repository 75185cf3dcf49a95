// An exported site's service worker. The host always comes first; the copy that lib/state/offline.ts keeps is only
// for when it cannot be reached.

interface FetchEvent extends Event {
  request: Request;
  respondWith(response: Promise<Response>): void;
}

async function hostOrCopy(request: Request): Promise<Response> {
  try {
    return await fetch(request);
  } catch (error) {
    const { origin, pathname } = new URL(request.url);
    // A host adds the slash that a page's address lacks.
    const copy = await caches.match(origin + pathname.replace(/\/[\w-]+$/, "$&/"), { ignoreVary: true });
    if (!copy) throw error;
    // A response with no address of its own takes the request's, whose query and fragment a Worker's script reads.
    return new Response(copy.body, copy);
  }
}

addEventListener("fetch", (event) => {
  const fetchEvent = event as FetchEvent;
  fetchEvent.respondWith(hostOrCopy(fetchEvent.request));
});

addEventListener("activate", () => void (self as unknown as { clients: { claim(): Promise<void> } }).clients.claim());
