import { Buffer } from "node:buffer";
import { hash } from "node:crypto";
import { validationError } from "../errors.js";
import { decodeItem, decodeValue } from "../values/decode.js";
import { toJson, valueJson } from "../values/text.js";
import type { Doc } from "../values/value.js";
import type { StatementInput } from "./statement.js";

/** Where a SELECT goes on: in which of its reads, and after which key. */
export interface Position {
  readonly read: number;
  readonly after: Doc | undefined;
}

function digestOf({ Statement, Parameters = [] }: StatementInput): string {
  const values = Parameters.map((parameter) => valueJson(decodeValue(parameter)));
  return hash("sha1", JSON.stringify([Statement, values]), "base64");
}

/** The error for a token that the emulator did not make. */
export function invalidToken(): Error {
  return validationError("Invalid NextToken");
}

/** A NextToken, good for this statement and these parameters only. */
export function tokenOf(input: StatementInput, { read, after }: Position): string {
  return Buffer.from(toJson([digestOf(input), read, after])).toString("base64");
}

/** The position in a NextToken. */
export function positionOf(input: StatementInput, token: string): Position {
  let digest: unknown;
  let position: Position;
  try {
    const [given, read, key] = JSON.parse(Buffer.from(token, "base64").toString());
    digest = given;
    position = { read, after: key === null ? undefined : decodeItem(key) };
  } catch {
    throw invalidToken();
  }
  if (!Number.isInteger(position.read)) throw invalidToken();
  if (digest !== digestOf(input)) throw validationError("NextToken does not match request");
  return position;
}
