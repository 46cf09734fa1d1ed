import { AsyncResource } from "node:async_hooks";
import { isDeepStrictEqual } from "node:util";

/**
 * The value of a default, unless it varies. zod hides whether a default is a function, so this finds out by
 * asking: a default varies if it gives different answers or looks at the clock. It runs outside the caller's
 * async context, so that a default such as "the current user" cannot pass for a constant.
 */
export const constantDefault: (produce: () => unknown) => unknown = AsyncResource.bind((produce: () => unknown) => {
  const RealDate = Date;
  let usedClock = false;
  globalThis.Date = new Proxy(RealDate, {
    construct(target, args): Date {
      usedClock ||= args.length === 0;
      return Reflect.construct(target, args);
    },
    get(target, name): unknown {
      usedClock ||= name === "now";
      return Reflect.get(target, name);
    },
  });
  try {
    const first = produce();
    for (let asked = 0; asked < 16; asked++) {
      if (usedClock || !isDeepStrictEqual(first, produce())) return undefined;
    }
    // `.default(Date.now)` holds on to the real clock, so it shows only by its answer.
    return typeof first === "number" && Math.abs(first - RealDate.now()) < 1000 ? undefined : first;
  } catch {
    return undefined;
  } finally {
    globalThis.Date = RealDate;
  }
});
