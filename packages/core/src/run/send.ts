import type { ConsumedCapacity } from "@aws-sdk/client-dynamodb";
import type { Request } from "../plan/write-request.js";
import type { Stored } from "../values/value.js";
import { commandFor } from "./commands.js";
import type { Call } from "./context.js";
import { RetryableError } from "./network-errors.js";
import { observe, tablesOf } from "./observe.js";
import type { Client } from "./options.js";
import { THROTTLE_LISTENER } from "./throttles.js";

/** The parts of DynamoDB's replies that Sparsely reads. */
export interface Output {
  Item?: Stored;
  Attributes?: Stored;
  Items?: Stored[];
  SearchResults?: { Item: Stored; Score: number }[];
  ScannedCount?: number;
  LastEvaluatedKey?: Stored;
  Responses?: Record<string, Stored[]> & { Item?: Stored }[];
  UnprocessedKeys?: Record<string, { Keys: Stored[] }>;
  UnprocessedItems?: Record<string, { PutRequest?: { Item: Stored }; DeleteRequest?: { Key: Stored } }[]>;
  ConsumedCapacity?: ConsumedCapacity | ConsumedCapacity[];
}

export function sendCommand<Result>(client: Client, command: object, signal: AbortSignal | undefined): Promise<Result> {
  signal?.throwIfAborted();
  // Any options at all make the SDK rebuild its middleware, so none are passed unless needed.
  const reply = signal
    ? client.send(command as never, { abortSignal: signal } as never)
    : client.send(command as never);
  return reply as Promise<Result>;
}

/** Every request for items goes through here. */
export function send(call: Call, request: Request): Promise<Output> {
  const { runtime, options, onThrottle } = call;
  const observed = runtime.options.onRequest || options.onCapacity;
  if (observed) request.input.ReturnConsumedCapacity = "INDEXES";
  if (onThrottle) THROTTLE_LISTENER.attach(request.input, onThrottle);
  const command = commandFor(request);
  const start = (): Promise<Output> =>
    sendCommand<Output>(runtime.client, command, options.signal).catch((error: Error) => {
      // DynamoDB does not say which resource.
      if (error?.name === "ResourceNotFoundException") {
        error.message += ` (table ${tablesOf(request.input).join(", ")}). Check tableNames and the region, or call db.createTables().`;
      }
      if (!(error instanceof RetryableError)) throw error;
      // An abort in the middle of a reply looks like a dropped connection.
      options.signal?.throwIfAborted();
      throw error.cause;
    });
  return observed ? observe(call, request, start) : start();
}
