// A Worker that starts the runtime, loads no model, and says when it is done.

import { loadWebRuntime } from "../../lib/web/runtime.ts";

await loadWebRuntime("wasm");
postMessage(null);
