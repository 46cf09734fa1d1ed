// The SDK's commands for items. They carry middleware of their own, which leaves the user's client as it is.
import {
  BatchGetItemCommand,
  BatchWriteItemCommand,
  DeleteItemCommand,
  GetItemCommand,
  PutItemCommand,
  QueryCommand,
  ScanCommand,
  TransactGetItemsCommand,
  TransactWriteItemsCommand,
  UpdateItemCommand,
} from "@aws-sdk/client-dynamodb";
import type { Input } from "../expression/render.js";
import type { Request } from "../plan/write-request.js";
import { watchDelivery } from "./delivery.js";
import type { ClientSettings, Stack } from "./middleware.js";
import { retryNetworkErrors } from "./network-errors.js";
import { withParsedReplies } from "./reply.js";
import { watchThrottles } from "./throttles.js";

interface Command {
  readonly input: object;
  readonly middlewareStack: Stack;
  resolveMiddleware(clientStack: unknown, settings: ClientSettings, options: unknown): unknown;
}

type CommandClass = new (input: Input) => Command;

interface Traits {
  /** It must not be resent unnoticed. */
  readonly isWatched?: boolean;
  readonly returnsItems?: boolean;
}

function extended(Base: unknown, { isWatched, returnsItems }: Traits): CommandClass {
  class Extended extends (Base as CommandClass) {
    /** The client's own middleware may replace `input`, and passes this on beside it. */
    readonly sparselyInput = this.input;

    override resolveMiddleware(clientStack: unknown, settings: ClientSettings, options: unknown): unknown {
      const resolve = (): unknown => super.resolveMiddleware(clientStack, settings, options);
      retryNetworkErrors(this.middlewareStack);
      watchThrottles(this.middlewareStack);
      if (isWatched) watchDelivery(this.middlewareStack);
      return returnsItems ? withParsedReplies(this.middlewareStack, settings, resolve) : resolve();
    }
  }
  // Tracing tools name a span after the command's class.
  return Object.defineProperty(Extended, "name", { value: (Base as CommandClass).name });
}

const READ: Traits = { returnsItems: true };

const OPERATIONS: Record<string, readonly [Base: unknown, Traits]> = {
  GetItem: [GetItemCommand, READ],
  Query: [QueryCommand, READ],
  Scan: [ScanCommand, READ],
  BatchGetItem: [BatchGetItemCommand, READ],
  TransactGetItems: [TransactGetItemsCommand, READ],
  BatchWriteItem: [BatchWriteItemCommand, { returnsItems: true }],
  PutItem: [PutItemCommand, { isWatched: true }],
  UpdateItem: [UpdateItemCommand, { isWatched: true, returnsItems: true }],
  DeleteItem: [DeleteItemCommand, { isWatched: true, returnsItems: true }],
  TransactWriteItems: [TransactWriteItemsCommand, { isWatched: true }],
};

/** Each is made when it is first sent, since a cold start needs few of them. */
const classes: Record<string, CommandClass> = {};

/** For an operation that not every supported SDK has. */
export function addReadCommand(operation: string, Base: unknown): void {
  OPERATIONS[operation] ??= [Base, READ];
}

export function commandFor({ operation, input }: Request): object {
  classes[operation] ??= extended(...(OPERATIONS[operation] as [unknown, Traits]));
  return new classes[operation](input);
}
