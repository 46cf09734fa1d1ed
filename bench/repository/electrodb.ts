import { Entity, Service } from "electrodb";
import { type Item, TABLE } from "../models/model.js";
import { electroSchema } from "../models/peer-schemas.js";
import type { Library } from "./library.js";

// ElectroDB's types need a schema that is known at compile time.
interface Operation {
  go(options?: object): Promise<{ data: unknown }>;
  commit(): unknown;
}

interface AnyEntity {
  get(keys: Item | Item[]): Operation;
  put(items: Item | Item[]): Operation;
  patch(key: Item): { set(changes: Item): Operation };
  readonly query: { list(partition: Item): Operation };
}

type Transact = (describe: () => unknown[]) => { go(): Promise<{ data: { item: unknown }[] }> };

export const electrodb: Library = {
  // It takes a plain client, which is lighter than a DocumentClient. It passes options to every `send`, though,
  // and then the SDK leaves its cache aside.
  cacheMiddleware: false,
  open(model, client) {
    const config = { client, table: TABLE };
    const declared = new Entity(electroSchema(model) as never, config);
    const entity = declared as unknown as AnyEntity;
    const transaction = new Service({ declared } as never, config).transaction as unknown as Record<
      "get" | "write",
      Transact
    >;
    return {
      get: async (key) => (await entity.get(key).go()).data,
      put: (item) => entity.put(item).go(),
      update: async ({ key, set }) => (await entity.patch(key).set(set).go({ response: "all_new" })).data,
      query: async (partition) => (await entity.query.list(partition).go()).data,
      batchGet: async (keys) => (await entity.get(keys).go()).data,
      batchWrite: (items) => entity.put(items).go(),
      async transactGet(keys) {
        const { data } = await transaction.get(() => keys.map((key) => entity.get(key).commit())).go();
        return data.map(({ item }) => item);
      },
      transactWrite: (puts, updates) =>
        transaction
          .write(() => [
            ...puts.map((item) => entity.put(item).commit()),
            ...updates.map(({ key, set }) => entity.patch(key).set(set).commit()),
          ])
          .go(),
    };
  },
};
