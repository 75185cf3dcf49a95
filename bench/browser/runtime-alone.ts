// A Worker that starts the runtime, loads no model, and says when it is done.

import { loadWebRuntime } from "../../lib/site/worker/runtime.ts";

await loadWebRuntime("wasm");
postMessage(null);
