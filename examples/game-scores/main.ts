import { createEmulator } from "sparsely/emulator";
import { createDb } from "./schema.generated.js";

const db = createDb({ client: createEmulator().client() });
await db.createTables();
await db.Score.putMany([
  { UserId: "101", GameTitle: "Meteor Blasters", TopScore: 1000 },
  { UserId: "102", GameTitle: "Meteor Blasters", TopScore: 5842, Award: "Champ" },
  { UserId: "103", GameTitle: "Meteor Blasters", TopScore: 723 },
  { UserId: "101", GameTitle: "Starship X", TopScore: 24, Award: "Champ" },
  { UserId: "123", GameTitle: "Comet Quest", TopScore: 0 },
  { UserId: "201", GameTitle: "Comet Quest", TopScore: 0 },
  { UserId: "301", GameTitle: "Comet Quest", TopScore: 0 },
  { UserId: "400", GameTitle: "Comet Quest" },
]);

console.log("Meteor Blasters, highest first:");
for await (const score of db.Score.query.leaderboard({ GameTitle: "Meteor Blasters" }, { order: "desc" })) {
  console.log(`  player ${score.UserId}: ${score.TopScore}`);
}

// Index keys need not be unique, and an item that lacks one is not in the index.
const players = await db.Score.scan({ where: { GameTitle: "Comet Quest" } }).count();
const ranked = await db.Score.query.leaderboard({ GameTitle: "Comet Quest" }).all();
console.log(
  `Comet Quest has ${players} players, and ${ranked.length} are ranked: ${ranked
    .map((it) => it.UserId)
    .sort()
    .join(", ")}`,
);

const champions = await db.Score.query.champions({ Award: "Champ" }).all();
console.log(
  `Champions: ${champions
    .map((it) => `${it.UserId} in ${it.GameTitle}`)
    .sort()
    .join(", ")}`,
);
