import { createEmulator } from "sparsely/emulator";
import { createDb } from "./schema.generated.js";

const db = createDb({ client: createEmulator().client() });
await db.createTables();

const customer = { customerId: "c1" };
await db.Customer.create({ ...customer, email: "ada@example.com", orders: 2 });
const order = await db.Order.create({ ...customer, status: "open", placedAt: new Date("2026-03-01"), total: 42 });
await db.Order.create({ ...customer, status: "open", placedAt: new Date("2026-03-02"), total: 9.5 });

const open = db.Order.query.open(customer);
const totals = (orders: { total: number }[]): string => orders.map(({ total }) => total).join(", ");
console.log(`Open orders, oldest first: ${totals(await open.all())}`);

// Nothing here names an index. Shipping takes the order out of one, and the new total moves it in another.
const key = { ...customer, orderId: order.orderId };
await db.Order.update(key, { set: { status: "shipped" }, add: { total: 5 } }, { if: { total: { lt: 100 } } });
console.log(`Open after shipping one: ${totals(await open.all())}`);
console.log(`All orders, by total: ${totals(await db.Order.query.byTotal(customer).all())}`);

await db.transact((tx) => [tx.Order.delete(key), tx.Customer.update(customer, { add: { orders: -1 } })]);
const account = await db.query.account(customer).all();
console.log(`After deleting it: ${account.Order.length} order, and the counter says ${account.Customer[0]?.orders}`);
