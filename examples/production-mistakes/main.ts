// Three mistakes that pass on an emulator which is always consistent, never throttles, and has no meter.
import assert from "node:assert/strict";
import { createEmulator, type Emulator, type EmulatorOptions } from "sparsely/emulator";
import { createDb, type Db, type TicketInput } from "./schema.generated.js";

async function open(options: EmulatorOptions): Promise<{ db: Db; emulator: Emulator }> {
  const emulator = createEmulator({ now: () => Date.UTC(2026, 0, 1), ...options });
  const db = createDb({ client: emulator.client({ maxAttempts: 1 }) });
  await db.createTables();
  return { db, emulator };
}

function ticket(id: number): TicketInput {
  return { team: "billing", id, author: "ada", urgent: id % 50 === 0, text: "x".repeat(700) };
}

{
  const { db, emulator } = await open({ lagMs: 500 });
  await db.Ticket.create(ticket(1));
  const mine = db.Ticket.query.byAuthor({ author: "ada" });
  const atOnce = await mine.count();
  emulator.advance(500);
  const later = await mine.count();
  console.log(`Reading one's own write from a GSI finds ${atOnce} tickets, and ${later} half a second later`);
  assert.deepEqual([atOnce, later], [0, 1]);
}

{
  const { db } = await open({ throttle: true });
  const burst = async (): Promise<void> => {
    for (let id = 1; id <= 1000; id++) await db.Ticket.create(ticket(id));
  };
  await assert.rejects(burst, (error: Error & { ThrottlingReasons?: { reason: string; resource: string }[] }) => {
    const [cause] = error.ThrottlingReasons ?? [];
    console.log(
      `An under-provisioned GSI stops the table's writes: ${cause?.reason}, ${cause?.resource.split("/").at(-1)}`,
    );
    return error.name === "ProvisionedThroughputExceededException";
  });
}

{
  const { db, emulator } = await open({});
  await db.Ticket.putMany(Array.from({ length: 200 }, (_, at) => ticket(at + 1)));
  const team = { team: "billing" };
  const filtered = await emulator.measure(() => db.Ticket.query.byTeam(team, { where: { urgent: true } }).all());
  const sparse = await emulator.measure(() => db.Ticket.query.urgent(team).all());
  console.log(
    `A filter reads ${filtered.itemsRead} tickets to return ${filtered.itemsReturned}, for ${filtered.readUnits} units`,
  );
  console.log(`A sparse index reads ${sparse.itemsRead}, for ${sparse.readUnits}`);
  assert.ok(filtered.readUnits > 10 * sparse.readUnits);
}
