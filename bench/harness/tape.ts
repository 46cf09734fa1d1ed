import assert from "node:assert/strict";
import { DynamoDBClient, type DynamoDBClientConfig } from "@aws-sdk/client-dynamodb";

interface Reply {
  readonly response: object;
}

export interface Handler {
  handle(request: unknown, options?: unknown): Promise<Reply>;
}

/** A whole SDK client, signing included, that can reach nothing but a loopback port or the given handler. */
export function sdkClient(config: DynamoDBClientConfig): DynamoDBClient {
  const credentials = { accessKeyId: "bench", secretAccessKey: "bench" };
  return new DynamoDBClient({
    region: "us-east-1",
    endpoint: "http://127.0.0.1:1",
    credentials,
    cacheEndpoints: true,
    ...config,
  });
}

/** Stands in for the network: it records real replies, and then gives them again, round and round. */
export class Tape implements Handler {
  readonly #source: Handler;
  #replies: Reply[] = [];
  #played: number | undefined;

  constructor(source: unknown) {
    this.#source = source as Handler;
  }

  /** Forgets what it holds, and passes requests on. */
  record(): void {
    this.#replies = [];
    this.#played = undefined;
  }

  /** Starts the replay, once sure that the work took as many requests as it should. */
  play(requests: number = this.#replies.length || 1): void {
    assert.equal(this.#replies.length, requests, "The number of requests");
    this.#played = 0;
  }

  async handle(request: unknown, options?: unknown): Promise<Reply> {
    const at =
      this.#played === undefined
        ? this.#replies.push(await this.#source.handle(request, options)) - 1
        : this.#played++ % this.#replies.length;
    return { response: { ...this.#replies[at]?.response } };
  }
}

/** Puts a tape in place of a client's own request handler. */
export function taped(client: DynamoDBClient, tape: Tape): DynamoDBClient {
  Object.assign(client.config, { requestHandler: tape });
  return client;
}
