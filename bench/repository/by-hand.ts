// The same requests on the SDK, with its own marshalling, and with no validation at all.
import * as sdk from "@aws-sdk/client-dynamodb";
import { convertToAttr, marshall, unmarshall } from "@aws-sdk/util-dynamodb";
import { type Item, type Model, spell, TABLE as TableName } from "../models/model.js";
import type { Change, Library } from "./library.js";

type Row = Record<string, sdk.AttributeValue>;

export function primaryKeyOf({ name, key }: Model, item: Item): Item {
  return { pk: spell(name, key.partition, item), sk: spell(name, key.sort, item) };
}

export function indexKeysOf({ name, index }: Model, item: Item): Item | undefined {
  return index && { gsi1pk: spell(name, index.partition, item), gsi1sk: spell(name, index.sort, item) };
}

export function updateInput(Key: Row, set: Item): sdk.Update {
  const names: Record<string, string> = {};
  const values: Item = {};
  const clauses = Object.keys(set).map((name, at) => {
    names[`#n${at}`] = name;
    values[`:v${at}`] = set[name];
    return `#n${at} = :v${at}`;
  });
  return {
    TableName,
    Key,
    UpdateExpression: `SET ${clauses.join(", ")}`,
    ConditionExpression: "attribute_exists(pk)",
    ExpressionAttributeNames: names,
    ExpressionAttributeValues: marshall(values),
  };
}

/** A put that keeps other writers' attributes, as Sparsely's does. Its expression and names are written once. */
function putterOf(model: Model): (item: Item) => sdk.Update {
  const attributes = [...Object.keys(model.fields), ...Object.keys(indexKeysOf(model, model.item(0)) ?? {})];
  const slots = attributes.map((name, at) => ({ name, alias: `#n${at}`, placeholder: `:v${at}` }));
  const UpdateExpression = `SET ${slots.map(({ alias, placeholder }) => `${alias} = ${placeholder}`).join(", ")}`;
  const ExpressionAttributeNames = Object.fromEntries(slots.map(({ alias, name }) => [alias, name]));
  return (item) => {
    const indexKeys = indexKeysOf(model, item);
    const ExpressionAttributeValues: Row = {};
    for (const { name, placeholder } of slots)
      ExpressionAttributeValues[placeholder] = convertToAttr(item[name] ?? indexKeys?.[name]);
    const Key = marshall(primaryKeyOf(model, item));
    return { TableName, Key, UpdateExpression, ExpressionAttributeNames, ExpressionAttributeValues };
  };
}

function read(row: Row | undefined): Item | undefined {
  return row && unmarshall(row);
}

export const byHand: Library = {
  cacheMiddleware: true,
  open(model, client) {
    const keyOf = (key: Item): Row => marshall(primaryKeyOf(model, key));
    const rowOf = (item: Item): Row =>
      Object.assign(marshall(item), keyOf(item), model.index && marshall(indexKeysOf(model, item)));
    const updateOf = ({ key, set }: Change): sdk.Update =>
      updateInput(keyOf(key), model.index ? { ...set, ...indexKeysOf(model, { ...key, ...set }) } : set);
    const putOf = putterOf(model);
    const prefix = model.index ? "gsi1" : "";
    return {
      get: async (key) => read((await client.send(new sdk.GetItemCommand({ TableName, Key: keyOf(key) }))).Item),
      put: (item) => client.send(new sdk.UpdateItemCommand(putOf(item))),
      async update(change) {
        const command = new sdk.UpdateItemCommand({ ...updateOf(change), ReturnValues: "ALL_NEW" });
        return read((await client.send(command)).Attributes);
      },
      async query(key) {
        const command = new sdk.QueryCommand({
          TableName,
          IndexName: prefix || undefined,
          KeyConditionExpression: `${prefix}pk = :pk AND begins_with(${prefix}sk, :sk)`,
          ExpressionAttributeValues: {
            ":pk": { S: spell(model.name, (model.index ?? model.key).partition, key) },
            ":sk": { S: model.name },
          },
        });
        return (await client.send(command)).Items?.map(read);
      },
      async batchGet(keys) {
        const command = new sdk.BatchGetItemCommand({ RequestItems: { [TableName]: { Keys: keys.map(keyOf) } } });
        return (await client.send(command)).Responses?.[TableName]?.map(read);
      },
      batchWrite(items) {
        const writes = items.map((item) => ({ PutRequest: { Item: rowOf(item) } }));
        return client.send(new sdk.BatchWriteItemCommand({ RequestItems: { [TableName]: writes } }));
      },
      async transactGet(keys) {
        const TransactItems = keys.map((key) => ({ Get: { TableName, Key: keyOf(key) } }));
        const { Responses } = await client.send(new sdk.TransactGetItemsCommand({ TransactItems }));
        return Responses?.map((response) => read(response.Item));
      },
      transactWrite(puts, updates) {
        const TransactItems = [
          ...puts.map((item) => ({ Update: putOf(item) })),
          ...updates.map((change) => ({ Update: updateOf(change) })),
        ];
        return client.send(new sdk.TransactWriteItemsCommand({ TransactItems }));
      },
    };
  },
};
