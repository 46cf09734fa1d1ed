// The parts of the SDK's middleware interface that Sparsely uses.

export interface Response {
  readonly statusCode: number;
  readonly headers: object;
  body?: unknown;
}

interface Reply {
  readonly response: Response;
  readonly output?: Record<string, unknown>;
}

export interface SentRequest {
  readonly protocol?: string;
  readonly headers: Readonly<Record<string, string>>;
}

export interface Arguments {
  readonly input: object;
  readonly sparselyInput?: object;
  readonly request: SentRequest;
}

export type Handler = (args: Arguments) => Promise<Reply>;

type Middleware = (next: Handler) => Handler;

export interface Stack {
  add(middleware: Middleware, options: object): void;
  addRelativeTo(middleware: Middleware, options: object): void;
  remove(name: string): boolean;
}

/** From a client's resolved configuration. */
export interface ClientSettings {
  streamCollector(stream: unknown): Promise<Uint8Array>;
  utf8Encoder(bytes: Uint8Array): string;
}
