import type { Context } from "hono";
import { HTTPException } from "hono/http-exception";
import { SparselyError } from "sparsely";

/** Throws what a caller gets for anything that does not exist, or is not theirs to see. */
export function notFound(entity: string): never {
  throw new HTTPException(404, { message: `${entity} not found` });
}

/** The messages are the application's own, since Sparsely's can hold an item's key. */
function translate(error: Error): HTTPException | undefined {
  if (error instanceof HTTPException) return error;
  if (!(error instanceof SparselyError)) return undefined;
  switch (error.code) {
    case "InvalidInput":
      return new HTTPException(400, { message: "The request has a value that cannot be stored" });
    case "InvalidCursor":
      return new HTTPException(400, { message: "The cursor is not from this list" });
    case "NotFound":
      return new HTTPException(404, { message: `${error.entity} not found` });
    case "AlreadyExists":
      return new HTTPException(409, { message: `${error.entity} already exists` });
    case "UniqueViolation":
      return new HTTPException(409, { message: `That ${error.unique} is taken` });
    case "VersionConflict":
      return new HTTPException(409, { message: `${error.entity} has changed, and is now at version ${error.actual}` });
    case "ConditionFailed":
      return new HTTPException(409, { message: `${error.entity} is not in a state that allows this` });
    case "Contention":
      return new HTTPException(503, { message: "Too many changes at once. Try again" });
    default:
      return undefined;
  }
}

/** Answers with JSON. An unexpected error is logged, and not shown. */
export function onError(error: Error, c: Context): Response {
  const known = translate(error);
  if (!known) console.error(error);
  if (known?.status === 401) c.header("WWW-Authenticate", "Bearer");
  return c.json({ error: known?.message ?? "Internal error" }, known?.status ?? 500);
}
