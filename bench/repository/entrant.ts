import assert from "node:assert/strict";
import type { DynamoDBClient } from "@aws-sdk/client-dynamodb";
import { createEmulator, type Emulator } from "sparsely/emulator";
import type { Contender } from "../harness/race.js";
import { type Handler, sdkClient, Tape } from "../harness/tape.js";
import { cycle, type Item, type Model, pick } from "../models/model.js";
import { tableInput } from "../models/table.js";
import type { Calls, Library } from "./library.js";
import { VARIANTS, type Workload, type Workloads } from "./workloads.js";

/** A library with one model. It does each workload for real, on the emulator, and is timed on those replies. */
export class Entrant {
  readonly #seeded: Emulator = createEmulator();
  #network: unknown = this.#seeded.clientConfig().requestHandler;
  readonly #tape = new Tape({ handle: (request: unknown) => (this.#network as Handler).handle(request) });
  readonly #client: DynamoDBClient;
  readonly #calls: Calls;

  constructor(
    readonly library: Library,
    readonly model: Model,
    readonly workloads: Workloads,
  ) {
    this.#client = sdkClient({ requestHandler: this.#tape, cacheMiddleware: library.cacheMiddleware });
    this.#calls = library.open(model, this.#client);
  }

  /** Stores the items, in the library's own layout. */
  async seed(): Promise<this> {
    this.#seeded.execute("CreateTable", tableInput(1));
    for (const item of this.workloads.stored) await this.#calls.put(item);
    return this;
  }

  /** Fails unless the library stores and returns the right items, with one request a call. */
  async contender(workload: Workload): Promise<Contender> {
    this.#network = this.#seeded.fork().clientConfig().requestHandler;
    this.#tape.record();
    await this.#runVariants(workload);
    this.#assertItems(await this.#calls.query(this.workloads.partition), workload.leaves);

    this.#tape.record();
    await this.#runVariants(workload);
    this.#tape.play(VARIANTS);
    await this.#runVariants(workload);
    return { run: (call) => workload.run(this.#calls, call % VARIANTS) };
  }

  /** Sends again the commands that the library built, and reads nothing of their output. */
  async floor(workload: Workload): Promise<Contender> {
    await this.contender(workload);
    const commands: never[] = [];
    const send = (command: never): unknown => {
      commands.push(command);
      return this.#client.send(command);
    };
    await this.#runVariants(workload, this.library.open(this.model, { send } as DynamoDBClient));
    return { run: (call) => this.#client.send(cycle(commands, call)) };
  }

  async #runVariants(workload: Workload, calls: Calls = this.#calls): Promise<void> {
    for (let variant = 0; variant < VARIANTS; variant++) {
      const result = await workload.run(calls, variant);
      if (workload.returns) this.#assertItems(result, workload.returns(variant), workload.unordered);
    }
  }

  #assertItems(found: unknown, expected: Item | Item[], unordered = false): void {
    const collect = (result: unknown): Iterable<Item> => {
      const items = ([result].flat() as Item[]).map((item) => pick(item, Object.keys(this.model.fields)));
      return unordered ? new Set(items) : items;
    };
    assert.deepEqual(collect(found), collect(expected));
  }
}
