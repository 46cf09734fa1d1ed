// The SDK resends a request whose reply was lost. This notices, and stops it where that could apply a write twice.
import { Attachment } from "./attachment.js";
import type { Handler, Response, Stack } from "./middleware.js";
import { timedOutInHandshake, wasNeverSent } from "./network-errors.js";

/** What is known of one write on its way through the SDK's retries. */
export interface Delivery {
  readonly canResend: () => boolean;
  /** An attempt has gone out, and has not been refused. */
  pending?: boolean;
  /** The SDK came back for another attempt while one was pending. */
  lost?: boolean;
  /** The last failure that left an attempt pending. */
  cause?: unknown;
}

const DELIVERY = new Attachment<Delivery>();

export function track(input: object, canResend: () => boolean): Delivery {
  return DELIVERY.attach(input, { canResend });
}

/** Whether an error proves that the request had no effect. A 5xx does not. */
function isRefusal(error: unknown): boolean {
  const { $metadata, $response } = error as { $metadata?: { httpStatusCode?: number }; $response?: Response };
  const status = $metadata?.httpStatusCode ?? $response?.statusCode;
  return status ? status >= 400 && status < 500 : wasNeverSent(error);
}

/** Stops the SDK's retries, which do not know this error. */
export class ResendRefused extends Error {}

function watchAttempts(next: Handler): Handler {
  return async (args) => {
    // Middleware that passes on neither the input nor the rest of the command leaves only the safe choice.
    const delivery = DELIVERY.of(args) ?? track(args.input, () => false);
    delivery.lost ||= delivery.pending;
    if (delivery.lost && !delivery.canResend()) throw new ResendRefused();
    delivery.pending = true;
    try {
      return await next(args);
    } catch (error) {
      if (isRefusal(error) || (await timedOutInHandshake(error, args.request))) delivery.pending = false;
      else delivery.cause = error;
      throw error;
    }
  };
}

export function watchDelivery(stack: Stack): void {
  // Inside the retry loop, and outside the deserializer that turns a reply into an error.
  stack.add(watchAttempts, { step: "deserialize", priority: "high", name: "sparselyDelivery", override: true });
}
