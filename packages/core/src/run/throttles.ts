// The SDK resends a throttled request unseen. This lets a batch hear of each refusal, and hold the resend back.
import { Attachment } from "./attachment.js";
import type { Call } from "./context.js";
import { transientCause } from "./failures.js";
import type { Handler, Stack } from "./middleware.js";

export const THROTTLE_LISTENER: Attachment<Call["onThrottle"]> = new Attachment();

function watchAttempts(next: Handler): Handler {
  return (args) => {
    const listener = THROTTLE_LISTENER.of(args);
    if (!listener) return next(args);
    return next(args).catch(async (error: unknown) => {
      if (transientCause(error) === "throttle") await listener();
      throw error;
    });
  };
}

export function watchThrottles(stack: Stack): void {
  stack.add(watchAttempts, { step: "deserialize", priority: "high", name: "sparselyThrottles", override: true });
}
