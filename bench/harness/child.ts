import { fork } from "node:child_process";
import { once } from "node:events";
import { cpuMicroseconds } from "./race.js";

export interface Child<Greeting> {
  readonly greeting: Greeting;
  /** Has it act on a message, if there is one, and gives the CPU microseconds that it has used so far. */
  ask(message?: object): Promise<number>;
  stop(): void;
}

/** Starts a script that calls `serveParent`, in a process that ends when this one does. */
export async function startChild<Greeting>(script: URL, argument: string): Promise<Child<Greeting>> {
  const child = fork(script, [argument]);
  const gone = new AbortController();
  child.on("exit", () => gone.abort(new Error(`The process for ${argument} has ended`)));
  const next = async <T>(): Promise<T> => (await once(child, "message", { signal: gone.signal }))[0];
  return {
    greeting: await next(),
    ask(message = {}) {
      child.send(message);
      return next();
    },
    stop: () => child.disconnect(),
  };
}

export function serveParent<Message>(greeting: unknown, act: (message: Message) => void): void {
  process.on("disconnect", () => process.exit());
  process.on("message", (message) => {
    act(message as Message);
    process.send?.(cpuMicroseconds());
  });
  process.send?.(greeting);
}
