import type { DynamoDBClient } from "@aws-sdk/client-dynamodb";
import type { Item, Model } from "../models/model.js";

export interface Change {
  readonly key: Item;
  readonly set: Item;
}

/** The calls that are timed. Each sends one request. */
export interface Calls {
  get(key: Item): Promise<unknown>;
  put(item: Item): Promise<unknown>;
  /** On condition that the item exists. It keeps the index key current, and gives the whole new item. */
  update(change: Change): Promise<unknown>;
  query(partition: Item): Promise<unknown>;
  batchGet(keys: Item[]): Promise<unknown>;
  batchWrite(items: Item[]): Promise<unknown>;
  transactGet(keys: Item[]): Promise<unknown>;
  transactWrite(puts: Item[], updates: Change[]): Promise<unknown>;
}

export interface Library {
  /** Whether it works, and gains, with the client's `cacheMiddleware`. */
  readonly cacheMiddleware: boolean;
  open(model: Model, client: DynamoDBClient): Calls;
}
