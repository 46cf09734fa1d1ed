import * as sdk from "@aws-sdk/client-dynamodb";
import { TABLE as TableName } from "../models/model.js";
import { tableInput } from "../models/table.js";
import type { Output, Send } from "./requests.js";

const COMMANDS: Record<string, new (input: never) => object> = {
  CreateTable: sdk.CreateTableCommand,
  DescribeTable: sdk.DescribeTableCommand,
  PutItem: sdk.PutItemCommand,
  GetItem: sdk.GetItemCommand,
  UpdateItem: sdk.UpdateItemCommand,
  Query: sdk.QueryCommand,
};

export function sendThrough(client: sdk.DynamoDBClient): Send {
  return (operation, input) => {
    const Command = COMMANDS[operation] as new (input: object) => never;
    return client.send(new Command(input)) as Promise<Output>;
  };
}

/** Creates the table with one index, and waits no longer than it must. */
export async function createTable(send: Send): Promise<void> {
  const created = (await send("CreateTable", tableInput(1))) as sdk.CreateTableOutput;
  let status = created.TableDescription?.TableStatus;
  while (status !== "ACTIVE") {
    status = ((await send("DescribeTable", { TableName })) as sdk.DescribeTableOutput).Table?.TableStatus;
  }
}
