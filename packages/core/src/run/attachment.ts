import type { Arguments } from "./middleware.js";

/**
 * Something that the sender of a request has for our middleware. It is a hidden property of the input, because with
 * `cacheMiddleware` one handler serves all commands of a class. In a WeakMap, it would outlive V8's quick collections,
 * which then take ten times as long.
 */
export class Attachment<T> {
  readonly #key = Symbol();

  attach(input: object, value: T): T {
    Object.defineProperty(input, this.#key, { value, configurable: true });
    return value;
  }

  of({ sparselyInput, input }: Arguments): T | undefined {
    return ((sparselyInput ?? input) as Record<symbol, T>)[this.#key];
  }
}
