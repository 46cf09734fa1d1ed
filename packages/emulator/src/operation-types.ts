import type * as sdk from "@aws-sdk/client-dynamodb";

type Sdk = typeof sdk;

type NameOf<Export> = Export extends `${infer Name}Command` ? Exclude<Name, "$"> : never;

/** The name of an operation of DynamoDB's API, such as "PutItem". */
export type TableOperationName = NameOf<keyof Sdk>;

/** The name of an operation of the DynamoDB Streams API. */
export type StreamOperationName = "ListStreams" | "DescribeStream" | "GetShardIterator" | "GetRecords";

/** The name of any operation. */
export type OperationName = TableOperationName | StreamOperationName;

type CommandOf<Name extends TableOperationName> = InstanceType<Sdk[`${Name}Command`]>;

/** The SDK's input type for an operation. */
export type InputOf<Name extends TableOperationName> = CommandOf<Name>["input"];

/** The SDK's output type for an operation, without `$metadata`. */
export type OutputOf<Name extends TableOperationName> = Omit<
  Awaited<ReturnType<ReturnType<CommandOf<Name>["resolveMiddleware"]>>>["output"],
  "$metadata"
>;
