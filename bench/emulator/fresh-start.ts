import assert from "node:assert/strict";
import { promisify } from "node:util";
import type { DynamoDBClient } from "@aws-sdk/client-dynamodb";
import { createEmulator } from "sparsely/emulator";
import type { Contender } from "../harness/race.js";
import { sdkClient, Tape, taped } from "../harness/tape.js";
import { TABLE as TableName } from "../models/model.js";
import { createDynalite, listen } from "./listen.js";
import { keyOf } from "./requests.js";
import { createTable, sendThrough } from "./sdk.js";

const Item = { pk: { S: "a" }, sk: { S: "b" }, gsi1pk: { S: "c" }, gsi1sk: { S: "d" }, total: { N: "1" } };

async function firstUse(client: DynamoDBClient): Promise<void> {
  const send = sendThrough(client);
  await createTable(send);
  await send("PutItem", { TableName, Item });
  assert.equal((await send("GetItem", { TableName, Key: keyOf(Item) })).Item?.total?.N, "1");
}

const cleanUps: (() => Promise<void>)[] = [];

/** What a test does first. dynalite starts inside this process, which is its quickest way, and stops off the clock. */
export const freshStarts = {
  ours: { run: () => firstUse(createEmulator().client()) },
  peer: {
    async run(): Promise<void> {
      const server = createDynalite();
      const client = sdkClient({ endpoint: await listen(server), cacheMiddleware: true });
      cleanUps.push(() => {
        client.destroy();
        return promisify(server.close.bind(server))();
      });
      await firstUse(client);
    },
    tidy: () => Promise.all(cleanUps.splice(0).map((cleanUp) => cleanUp())),
  },
} satisfies Record<string, Contender>;

/** The same calls on a new client of the emulator, with recorded replies in place of its work. */
export async function freshStartFloor(): Promise<Contender> {
  const emulator = createEmulator();
  const tape = new Tape(emulator.clientConfig().requestHandler);
  const run = (): Promise<void> => firstUse(taped(emulator.client(), tape));
  await run();
  tape.play();
  return { run };
}
