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
import type { ClientSettings, Plugin, Stack } from "./middleware.js";
import { parseReplies } from "./reply.js";

interface Command {
  readonly input: object;
  readonly middlewareStack: Stack;
  resolveMiddleware(clientStack: unknown, settings: ClientSettings, options: unknown): unknown;
}

type CommandClass = new (input: Input) => Command;

function extended(Base: unknown, ...plugins: Plugin[]): CommandClass {
  class Extended extends (Base as CommandClass) {
    /** The client's own middleware may replace `input`, and passes this on beside it. */
    readonly sparselyInput = this.input;

    override resolveMiddleware(clientStack: unknown, settings: ClientSettings, options: unknown): unknown {
      for (const plugin of plugins) plugin(this.middlewareStack, settings);
      return super.resolveMiddleware(clientStack, settings, options);
    }
  }
  // Tracing tools name a span after the command's class.
  return Object.defineProperty(Extended, "name", { value: (Base as CommandClass).name });
}

const COMMANDS: Readonly<Record<string, CommandClass>> = {
  GetItem: extended(GetItemCommand, parseReplies),
  Query: extended(QueryCommand, parseReplies),
  Scan: extended(ScanCommand, parseReplies),
  BatchGetItem: extended(BatchGetItemCommand, parseReplies),
  TransactGetItems: extended(TransactGetItemsCommand, parseReplies),
  BatchWriteItem: BatchWriteItemCommand as unknown as CommandClass,
  PutItem: extended(PutItemCommand, watchDelivery),
  UpdateItem: extended(UpdateItemCommand, watchDelivery, parseReplies),
  DeleteItem: extended(DeleteItemCommand, watchDelivery, parseReplies),
  TransactWriteItems: extended(TransactWriteItemsCommand, watchDelivery),
};

export function commandFor({ operation, input }: Request): object {
  return new (COMMANDS[operation] as CommandClass)(input);
}
