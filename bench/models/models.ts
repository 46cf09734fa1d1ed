import { cycle, type Field, type Model, range } from "./model.js";

const idOf = (n: number): string => `01hq3k7z-${String(n).padStart(7, "0")}`;
const timeOf = (n: number): string => new Date(1_700_000_000_000 + n * 60_000).toISOString();

/** 100 B, flat, with no index. */
const session: Model = {
  name: "Session",
  fields: { userId: "string", sessionId: "string", agent: "string", hits: "number", active: "boolean" },
  key: { partition: ["userId"], sort: ["sessionId"] },
  item: (n) => ({ userId: "user-4711", sessionId: idOf(n), agent: "Firefox 130", hits: n, active: n % 2 === 0 }),
  changes: (n) => ({ hits: n + 1000, active: false }),
};

/** 1 KB, nested, with an index. */
export const order: Model = {
  name: "Order",
  fields: {
    customerId: "string",
    orderId: "string",
    status: { oneOf: ["open", "shipped"] },
    placedAt: "string",
    total: "number",
    gift: "boolean",
    note: "string",
    tags: { list: "string" },
    address: { map: { street: "string", city: "string", postcode: "string" } },
    lines: { list: { map: { sku: "string", title: "string", quantity: "number", price: "number" } } },
  },
  key: { partition: ["customerId"], sort: ["orderId"] },
  index: { partition: ["customerId"], sort: ["status", "placedAt"] },
  item: (n) => ({
    customerId: "customer-4711",
    orderId: idOf(n),
    status: "open",
    placedAt: timeOf(n),
    total: 100.25 + n,
    gift: n % 3 === 0,
    note: "Leave it at the back door. ".repeat(12),
    tags: ["web", "priority", `campaign-${n % 7}`],
    address: { street: `${n} Station Road`, city: "Leeds", postcode: "LS1 4DY" },
    lines: range(5, (at) => ({ sku: `sku-${n}-${at}`, title: "Enamel mug, blue", quantity: at + 1, price: 9.5 })),
  }),
  changes: (n) => ({ status: "shipped", placedAt: timeOf(n + 1000), total: n + 0.5 }),
};

function columns<T>(make: (n: number) => T): Record<string, T> {
  return Object.fromEntries(range(100, (n) => [`sensor${n}`, make(n)]));
}

/** 2 KB in a hundred attributes, with keys of several parts, one of them a number. */
const reading: Model = {
  name: "Reading",
  fields: {
    tenant: "string",
    site: "string",
    device: "string",
    tick: "number",
    ...columns((at) => cycle<Field>(["number", "string", "boolean"], at)),
  },
  key: { partition: ["tenant", "site"], sort: ["device", "tick"] },
  item: (n) => ({
    tenant: "acme",
    site: "north",
    device: "pump-7",
    tick: n + 1,
    ...columns((at) => cycle<unknown>([n * 1.25 + at, `state-${n}-${at}`, at % 2 === 0], at)),
  }),
  changes: (n) => Object.fromEntries(range(10, (at) => [`sensor${at * 3}`, n - at])),
};

/** 30 KB of small nested values. */
const report: Model = {
  name: "Report",
  fields: {
    teamId: "string",
    reportId: "string",
    title: "string",
    sections: {
      list: { map: { heading: "string", rows: { list: { map: { label: "string", cells: { list: "number" } } } } } },
    },
  },
  key: { partition: ["teamId"], sort: ["reportId"] },
  item: (n) => ({
    teamId: "team-12",
    reportId: idOf(n),
    title: `Week ${n}`,
    sections: range(20, (section) => ({
      heading: `Region ${section}`,
      rows: range(18, (at) => ({
        label: `Net sales of product line ${at}, before tax`,
        cells: range(4, (cell) => n + at * 100 + cell + 0.5),
      })),
    })),
  }),
  changes: (n) => ({ title: `Week ${n}, revised` }),
};

/** 300 KB, nearly all in one text that is not plain ASCII. */
const article: Model = {
  name: "Article",
  fields: { authorId: "string", articleId: "string", title: "string", body: "string" },
  key: { partition: ["authorId"], sort: ["articleId"] },
  item: (n) => ({
    authorId: "author-3",
    articleId: idOf(n),
    title: `Part ${n}`,
    body: range(3850, (at) => `Line ${at} of a long text, with a café, a dash — and a "quotation" in it.`).join("\n"),
  }),
  changes: (n) => ({ title: `Part ${n}, revised` }),
};

export const MODELS: readonly Model[] = [session, order, reading, report, article];

/** Entities like Order, each with a field of its own, so that no two have the same type. */
export function manyModels(count: number): Model[] {
  return range(count, (n) => ({
    ...order,
    name: `Order${n}`,
    fields: { ...order.fields, [`extra${n}`]: "number" },
    item: (at) => ({ ...order.item(at), [`extra${n}`]: at }),
  }));
}
