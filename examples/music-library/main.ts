import { createEmulator } from "sparsely/emulator";
import { createDb } from "./schema.generated.js";

// Eventually consistent reads trail by a minute here, so only consistent ones see the new songs.
const db = createDb({ client: createEmulator({ lagMs: 60_000 }).client() });
await db.createTables();

const userId = "u1";
await db.Song.putMany([
  { userId, title: "Nocturne in E-flat", artist: "Chopin", addedAt: new Date("2026-01-05") },
  { userId, title: "Clair de lune", artist: "Debussy", addedAt: new Date("2026-02-11") },
  { userId, title: "Maple Leaf Rag", artist: "Joplin", addedAt: new Date("2026-03-20") },
]);

const byTitle = await db.Song.query.byTitle({ userId }, { consistent: true }).all();
console.log(`By title: ${byTitle.map((song) => song.title).join(", ")}`);

// The index holds only keys, yet they spell out the title and the date.
console.log("Added since February, newest first:");
const recent = { userId, addedAt: { gte: new Date("2026-02-01") } };
for await (const song of db.Song.query.byDateAdded(recent, { order: "desc", consistent: true })) {
  console.log(`  ${song.addedAt.toISOString().slice(0, 10)} ${song.title}`);
}

const first = await db.Song.query.byDateAdded({ userId }, { consistent: true, select: ["artist"] }).first();
console.log(`The first artist added, fetched from the table: ${first?.artist}`);
console.log(`An eventually consistent read sees ${await db.Song.query.byDateAdded({ userId }).count()} songs so far`);
