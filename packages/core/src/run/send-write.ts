import { SparselyError } from "../errors.js";
import type { Request } from "../plan/write-request.js";
import type { Call } from "./context.js";
import { ResendRefused, track } from "./delivery.js";
import { backOff, isPassing } from "./pace.js";
import { type Output, send } from "./send.js";

const MAX_WAITS_FOR_TRANSACTION = 8;

function outcomeUnknown({ subject }: Call, cause: unknown): SparselyError {
  const advice = "Read the item to find out. A write with { once: true } is safe to resend, and is resent.";
  return new SparselyError(
    "OutcomeUnknown",
    `${subject}: the reply was lost, so the write may or may not be applied. ${advice}`,
    {
      cause,
    },
  );
}

/** Sends a write. Any error but OutcomeUnknown, or an abort, means that it was not applied. */
export async function sendWrite(call: Call, request: Request, repeatable: boolean): Promise<Output> {
  const delivery = track(request.input, repeatable);
  for (let waits = 0; ; waits++) {
    let output: Output;
    try {
      output = await send(call, request);
    } catch (error) {
      const { name, CancellationReasons: reasons } = error as Error & { CancellationReasons?: { Code?: string }[] };
      // A resent transaction whose conditions were judged was not applied before, or its token would have passed.
      // One that only met a rival or a throttle may have been, so it goes again with the same token.
      const judged = reasons?.some(({ Code = "None" }) => Code !== "None" && !isPassing(Code));
      if (call.options.signal?.aborted || judged) throw error;
      const running = name === "TransactionInProgressException" || (reasons && delivery.lost);
      if (running && waits < MAX_WAITS_FOR_TRANSACTION) {
        delivery.lost = true;
        await backOff(waits, 50, 2000, call.options.signal);
        continue;
      }
      const unsure = running || delivery.lost || delivery.pending || error instanceof ResendRefused;
      throw unsure ? outcomeUnknown(call, delivery.cause ?? error) : error;
    }
    // The item is gone, but whether there was one went with the first reply.
    if (delivery.lost && request.operation === "DeleteItem" && !output.Attributes)
      throw outcomeUnknown(call, delivery.cause);
    return output;
  }
}
