// The SDK visits every value of a reply to decode the binary ones, which is a third of its time for a page of items.
// So a reply that holds none is parsed here, just inside the SDK's deserializer, and joins the output just outside it.
import { LAST_KEY_LISTENER, lastKeyIn, TAIL_BYTES } from "./last-key.js";
import type { ClientSettings, Handler, Response, Stack } from "./middleware.js";

const BINARY_VALUE = /"BS?"\s*:/;

/** The empty response that the deserializer is given in place of the real one. */
interface StandIn extends Response {
  readonly real?: Response;
  readonly content?: Record<string, unknown>;
}

/** The SDK takes an empty body for a reply of no items. Here it counts as a dropped connection, as any cut one does. */
function parse(text: string): Record<string, unknown> {
  try {
    return JSON.parse(text);
  } catch (cause) {
    const error = new Error("The reply from DynamoDB was cut short, or is not JSON.", { cause });
    throw Object.assign(error, { code: "ECONNRESET" });
  }
}

function withhold(next: Handler, { streamCollector, utf8Encoder }: ClientSettings): Handler {
  return async (args) => {
    const reply = await next(args);
    const { response } = reply;
    // The emulator's client has a getter here, and makes no JSON unless it is called.
    const body: unknown = Object.getOwnPropertyDescriptor(response, "body")?.value;
    // A client can be given another protocol.
    const isJson = args.request.headers["content-type"] === "application/x-amz-json-1.0";
    if (response.statusCode !== 200 || !body || !isJson) return reply;
    const bytes = body instanceof Uint8Array ? body : await streamCollector(body);
    response.body = bytes;
    const listener = LAST_KEY_LISTENER.of(args);
    if (listener) {
      const tail = utf8Encoder(bytes.subarray(-TAIL_BYTES));
      const lastKey = lastKeyIn(tail);
      if (lastKey && !BINARY_VALUE.test(tail)) await listener(lastKey);
    }
    const text = utf8Encoder(bytes);
    if (BINARY_VALUE.test(text)) return reply;
    const standIn: StandIn = { statusCode: 200, headers: response.headers, real: response, content: parse(text) };
    return { response: standIn };
  };
}

function restore(next: Handler): Handler {
  return async (args) => {
    const reply = await next(args);
    const { real, content }: StandIn = reply.response;
    if (!real) return reply;
    const { output = {} } = reply;
    for (const name in content) if (content[name] !== null) output[name] = content[name];
    return { response: real, output };
  };
}

/** Builds a command's handler with this shortcut, or without it if the SDK is not made as it expects. */
export function withParsedReplies<T>(stack: Stack, settings: ClientSettings, resolve: () => T): T {
  if (typeof settings.streamCollector !== "function" || typeof settings.utf8Encoder !== "function") return resolve();
  const place = { toMiddleware: "deserializerMiddleware", override: true };
  try {
    stack.addRelativeTo(restore, { ...place, name: "sparselyRestore", relation: "before" });
    stack.addRelativeTo((next) => withhold(next, settings), { ...place, name: "sparselyWithhold", relation: "after" });
    return resolve();
  } catch {
    stack.remove("sparselyRestore");
    stack.remove("sparselyWithhold");
    return resolve();
  }
}
