import { fork } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import type { ServerName } from "./server-process.js";

export interface RemoteServer {
  readonly url: string;
  /** The CPU microseconds that it has used so far. */
  cpu(): Promise<number>;
  /** Sets what the canned server replies. */
  replyWith(reply: string): Promise<unknown>;
  stop(): void;
}

/** Starts a server in a process that ends when this one does. */
export async function startServer(name: ServerName): Promise<RemoteServer> {
  const child = fork(join(import.meta.dirname, "server-process.js"), [name]);
  const gone = new AbortController();
  child.on("exit", () => gone.abort(new Error(`The ${name} server has ended`)));
  const next = async <T>(): Promise<T> => (await once(child, "message", { signal: gone.signal }))[0];
  const ask = (message: object): Promise<number> => {
    child.send(message);
    return next();
  };
  return {
    url: await next(),
    cpu: () => ask({}),
    replyWith: (reply) => ask({ reply }),
    stop: () => child.disconnect(),
  };
}
