import { type Child, startChild } from "../harness/child.js";
import type { ServerName } from "./server-process.js";

/** It greets with its URL. The message `{ reply }` sets what the canned server returns. */
export type RemoteServer = Child<string>;

export function startServer(name: ServerName): Promise<RemoteServer> {
  return startChild(new URL("server-process.js", import.meta.url), name);
}
