// A new process. It does what the SDK and zod alone would cost, and then times an app's import and first call.
import assert from "node:assert/strict";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { PutItemCommand } from "@aws-sdk/client-dynamodb";
import { cpuMicroseconds } from "../harness/race.js";
import { sdkClient } from "../harness/tape.js";
import { TABLE } from "../models/model.js";
import { order } from "../models/models.js";

export interface FirstCall {
  readonly beforeWall: number;
  readonly wall: number;
  readonly cpu: number;
}

const [folder = "", zodAlone = ""] = process.argv.slice(2);
const item = order.item(0);
let sent = "";

async function handle({ body }: { body: string | Uint8Array }): Promise<object> {
  sent = typeof body === "string" ? body : new TextDecoder().decode(body);
  return { response: { statusCode: 200, headers: {}, body: Buffer.from("{}") } };
}

const client = sdkClient({ requestHandler: { handle } });
await client.send(new PutItemCommand({ TableName: TABLE, Item: { pk: { S: "a" }, sk: { S: "b" } } }));
(await import(pathToFileURL(zodAlone).href)).schema.parse(item);

const beforeCpu = cpuMicroseconds();
const beforeWall = performance.now() * 1000;
await (await import(pathToFileURL(join(folder, "app.js")).href)).put(client, item);
const result: FirstCall = {
  beforeWall,
  wall: performance.now() * 1000 - beforeWall,
  cpu: cpuMicroseconds() - beforeCpu,
};

assert.ok(sent.includes(String(item.orderId)) && sent.includes("gsi1pk"), "The item was not sent");
console.log(JSON.stringify(result));
