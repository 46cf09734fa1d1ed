// The least that an iteration can do: bare HTTP and JSON.parse, with no SDK, and nothing decoded or checked.
import { setImmediate as turn } from "node:timers/promises";
import type { BareClient } from "../emulator/bare-http.js";
import { TABLE } from "../models/model.js";

interface Page {
  readonly lastKey: Promise<object | undefined>;
  readonly items: Promise<unknown[]>;
}

/** The key is read from the end of the reply, and the items a turn later, so that the next request can leave first. */
function ask(bare: BareClient, ExclusiveStartKey?: object): Page {
  const body = JSON.stringify({ TableName: TABLE, IndexName: "gsi1", ExclusiveStartKey });
  const reply = bare.post("Scan", Buffer.from(body)).then(Buffer.concat);
  const lastKey = reply.then((bytes) => {
    const at = bytes.indexOf('"LastEvaluatedKey"', -1000);
    return at < 0 ? undefined : JSON.parse(`{${bytes.subarray(at)}`).LastEvaluatedKey;
  });
  return { lastKey, items: reply.then(turn).then((bytes) => JSON.parse(`${bytes}`).Items) };
}

/** It reads as far ahead as an iteration may: not at all within its first page, and then one page. */
export async function* bareIteration(bare: BareClient): AsyncIterable<unknown> {
  const first = ask(bare);
  for (const item of await first.items) yield item;
  for (let page: Page | undefined = ask(bare, await first.lastKey); page; ) {
    const { items, lastKey }: Page = page;
    page = await lastKey.then((key) => key && ask(bare, key));
    for (const item of await items) yield item;
  }
}
