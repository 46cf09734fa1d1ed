/** A request or a response of the SDK. */
export interface Message {
  body?: unknown;
}

interface Deferred {
  readonly content: object;
  readonly write: () => unknown;
}

const DEFERRED = Symbol("deferred body");

type Holder = Message & { [DEFERRED]?: Deferred };

const DEFERRED_BODY: PropertyDescriptor & ThisType<Holder> = {
  enumerable: true,
  configurable: true,
  get() {
    const body = this[DEFERRED]?.write();
    this.body = body;
    return body;
  },
  set(value: unknown) {
    this[DEFERRED] = undefined;
    Object.defineProperty(this, "body", { value, enumerable: true, configurable: true, writable: true });
  },
};

/** Gives a message a body that is written when it is first read. From then on it is an ordinary message. */
export function deferBody<T extends object>(message: T, content: object, write: () => unknown): T {
  Object.defineProperty(message, DEFERRED, { value: { content, write }, writable: true });
  return Object.defineProperty(message, "body", DEFERRED_BODY);
}

/** What a deferred body stands for, if nobody has read or replaced it. */
export function unreadContent(message: Message): object | undefined {
  return (message as Holder)[DEFERRED]?.content;
}
