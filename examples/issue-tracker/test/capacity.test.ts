import { expect } from "vitest";
import { ISSUES, test } from "./fixture.js";

// Each budget includes two read units, for the login and the membership.
const budgets = [
  { line: `GET ${ISSUES}`, requests: 3, readUnits: 2.5, writeUnits: 0 },
  { line: `GET ${ISSUES}/1`, requests: 3, readUnits: 3, writeUnits: 0 },
  { line: "GET /orgs/acme/assigned", requests: 3, readUnits: 2.5, writeUnits: 0 },
  { line: "GET /orgs/acme/activity", requests: 6, readUnits: 4, writeUnits: 0 },
  { line: `POST ${ISSUES}`, body: { title: "New" }, requests: 4, readUnits: 3, writeUnits: 8 },
  { line: `PATCH ${ISSUES}/1`, body: { version: 1, status: "closed" }, requests: 4, readUnits: 3, writeUnits: 6 },
  { line: `POST ${ISSUES}/1/comments`, body: { body: "Hi" }, requests: 3, readUnits: 2, writeUnits: 7 },
  { line: `DELETE ${ISSUES}/1`, requests: 4, readUnits: 3, writeUnits: 6 },
];

for (const { line, body, requests, ...units } of budgets) {
  test(`${line} stays within its budget`, async ({ ada, meter }) => {
    expect((await ada(line, body)).status).toBeLessThan(300);
    expect(meter).toMakeRequests(requests);
    expect(meter).toStayWithinCapacity(units);
    expect(meter).not.toScan();
  });
}

test("a list costs little, however many issues there are and however long", async ({ ada, db, emulator }) => {
  const issue = { org: "acme", project: "web", title: "Long", body: "x".repeat(9000), author: "ada" };
  await db.Issue.putMany(
    Array.from({ length: 600 }, (_, at) => ({ ...issue, number: at + 2, labels: new Set<string>() })),
  );

  const page = await emulator.measure(() => ada(`GET ${ISSUES}`));
  expect(page.itemsReturned).toBe(22);
  expect(page).toStayWithinCapacity({ readUnits: 3 });

  const noMatch = await emulator.measure(() => ada(`GET ${ISSUES}?label=none`));
  expect(noMatch.itemsRead).toBe(502);
  expect(noMatch).toStayWithinCapacity({ readUnits: 14 });
});
