import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";

export interface MockHost {
  address: string;
  requests: IncomingMessage[];
  stop(): void;
}

/** A host on this machine. `answer` also gets the request's number, from 1. Pass the hook that should stop it. */
export async function mockHost(
  after: (cleanUp: () => void) => void,
  answer: (request: IncomingMessage, response: ServerResponse, count: number) => unknown,
): Promise<MockHost> {
  const requests: IncomingMessage[] = [];
  const server = createServer((request, response) => void answer(request, response, requests.push(request)));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = (): void => server.close().closeAllConnections();
  after(stop);
  return { address: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, requests, stop };
}
