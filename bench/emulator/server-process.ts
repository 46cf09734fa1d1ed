// A server in a process of its own.
import { createServer } from "node:http";
import { createEmulator } from "sparsely/emulator";
import { serveParent } from "../harness/child.js";
import { createDynalite, listen } from "./listen.js";

let canned = Buffer.alloc(0);

const SERVERS = {
  sparsely: async () => (await createEmulator().listen({ port: 0 })).url,
  dynalite: () => listen(createDynalite()),
  canned: () =>
    listen(
      createServer((request, response) => {
        const headers = { "content-type": "application/x-amz-json-1.0", "content-length": canned.length };
        request.resume().on("end", () => response.writeHead(200, headers).end(canned));
      }),
    ),
};

export type ServerName = keyof typeof SERVERS;

serveParent(await SERVERS[process.argv[2] as ServerName](), ({ reply }: { reply?: string }) => {
  if (reply !== undefined) canned = Buffer.from(reply);
});
