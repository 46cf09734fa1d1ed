import {
  CreateTableCommand,
  DescribeTableCommand,
  type DescribeTableCommandOutput,
  UpdateTimeToLiveCommand,
} from "@aws-sdk/client-dynamodb";
import type { Table } from "../model/table.js";
import { tableDefinition } from "../model/table-definition.js";
import type { Client } from "./options.js";
import { backOff } from "./pace.js";
import { sendCommand } from "./send.js";

const MAX_WAIT_MS = 600_000;

/** Creates a table unless it exists, and waits until it can be used. */
export async function createTable(
  client: Client,
  table: Table,
  TableName: string,
  signal?: AbortSignal,
): Promise<void> {
  let isNew = true;
  await sendCommand(client, new CreateTableCommand(tableDefinition(table, TableName)), signal).catch((error: Error) => {
    if (error.name !== "ResourceInUseException") throw error;
    isNew = false;
  });
  const deadline = Date.now() + MAX_WAIT_MS;
  for (let polls = 0; ; polls++) {
    const described = await sendCommand<DescribeTableCommandOutput>(
      client,
      new DescribeTableCommand({ TableName }),
      signal,
    ).catch((error: Error) => {
      // DescribeTable is eventually consistent, and may not know a new table yet.
      if (error.name !== "ResourceNotFoundException" || !isNew) throw error;
    });
    const status = described?.Table?.TableStatus;
    if (status === "ACTIVE" || status === "UPDATING") break;
    if (Date.now() > deadline)
      throw new Error(`Table "${TableName}" is still ${status ?? "missing"} after 10 minutes.`);
    await backOff(polls, 20, 3000, signal);
  }
  const AttributeName = table.declaration.ttl;
  if (isNew && AttributeName) {
    const TimeToLiveSpecification = { Enabled: true, AttributeName };
    await sendCommand(client, new UpdateTimeToLiveCommand({ TableName, TimeToLiveSpecification }), signal);
  }
}
