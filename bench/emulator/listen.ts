import { once } from "node:events";
import type { Server } from "node:http";
import { createRequire } from "node:module";
import type { AddressInfo } from "node:net";

const dynalite: (options: { createTableMs: number }) => Server = createRequire(import.meta.url)("dynalite");

/** A dynalite that keeps its data in memory, and adds no delay to the creation of a table. */
export function createDynalite(): Server {
  return dynalite({ createTableMs: 0 });
}

/** Listens on a free loopback port, and gives the URL. */
export async function listen(server: Server): Promise<string> {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}
