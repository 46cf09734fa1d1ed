import * as sdk from "@aws-sdk/client-dynamodb";
import type { Engine } from "../engine.js";
import { ServiceError } from "../errors.js";
import { encodeReply } from "../values/encode.js";

type ExceptionClass = typeof sdk.DynamoDBServiceException;

function asSdkException({ name, message, fields, status }: ServiceError): Error {
  const Exception =
    (sdk as unknown as Record<string, ExceptionClass | undefined>)[name] ?? sdk.DynamoDBServiceException;
  const $fault = status >= 500 ? "server" : "client";
  const exception = new Exception({ name, message, $fault, $metadata: { httpStatusCode: status } });
  return Object.assign(exception, encodeReply(fields));
}

/** Runs one request at once, in the SDK's shapes and with its exception classes. */
export function executeDirectly(engine: Engine, operation: string, input: unknown): unknown {
  try {
    return encodeReply(engine.run(operation, input));
  } catch (error) {
    throw error instanceof ServiceError ? asSdkException(error) : error;
  }
}
