// Works out what is wrong with a row, and the write that mends it. It sends nothing.
import { type Guard, guardsOf } from "../../codec/guards.js";
import { asInput, withKeyOnly } from "../../codec/item.js";
import { identify } from "../../codec/keys.js";
import { describeIssues } from "../../errors.js";
import type { Request } from "../../plan/write-request.js";
import { attributeOf, equalValues, type Stored, scalarText } from "../../values/value.js";
import type { Finding } from "../results.js";
import { checkItem, issuesIn } from "./check-item.js";
import type { Examined, ExaminedItem, Examiner } from "./examine.js";
import { type Orphan, releaseRequest, repairRequest } from "./repairs.js";
import { type Checked, differingAttributes } from "./rewrite-row.js";

/** Gives another row of the table. */
export type Lookup = (key: Stored) => Stored | undefined;

export interface Diagnosis {
  readonly findings: readonly Finding[];
  /** The next write, if any finding can be mended. */
  readonly repair?: (() => Request) | undefined;
  /** After the repair there is nothing left to mend or to report. */
  readonly isLast?: boolean;
}

export const HEALTHY: Diagnosis = { findings: [] };

function keyText(key: Stored): Finding["key"] {
  return Object.fromEntries(Object.entries(key).map(([name, value]) => [name, scalarText(value)]));
}

export function findingOf(row: Examined, kind: Finding["kind"], message: string): Finding {
  return { kind, ...(row.kind === "item" && { entity: row.entity.name }), key: keyText(row.key), message };
}

/** An owner that is of no known entity, or that cannot be read, is not judged, and keeps its guard. */
function orphanOf(
  examiner: Examiner,
  guard: Pick<Guard, "id" | "key">,
  owner: Stored,
  lookup: Lookup,
): Orphan | undefined {
  const row = lookup(owner);
  if (!row) return { guard: guard.key, owner };
  const entity = examiner.entityOf(row);
  const needed = entity && checkItem(entity, row, examiner.templated).derived?.guards;
  if (!entity || !needed || needed.some(({ id }) => id === guard.id)) return undefined;
  return { guard: guard.key, owner, found: { entity, row } };
}

/** The guards that a row may hold before its rewrite, also if it cannot be read as a whole. */
function formerGuards({ entity, stored }: ExaminedItem): Guard[] {
  return entity.uniques.flatMap((unique) => {
    try {
      return asInput(entity.name, () => guardsOf(entity, withKeyOnly(entity, stored.row), [unique]));
    } catch (error) {
      issuesIn(error);
      return [];
    }
  });
}

/** What it takes to go from the stored row to `target`, with the keys and guards that follow from that. */
function diagnoseItem(examiner: Examiner, item: ExaminedItem, target: Checked, lookup: Lookup): Diagnosis {
  const { scope } = examiner;
  const { stored, entity } = item;
  const findings: Finding[] = [];
  const find = (kind: Finding["kind"], message: string): void => void findings.push(findingOf(item, kind, message));
  if (target.issues.length) find("invalid", describeIssues(target.issues));
  if (!target.derived) return { findings };

  const rewritten = differingAttributes(stored.row, target.row);
  const values = new Map(rewritten.map((name) => [name, attributeOf(target.row, name)]));
  const isRewrite = rewritten.length > 0;
  const keys = [...target.derived.keys].filter(([name, value]) => !equalValues(value, attributeOf(target.row, name)));
  for (const [name, value] of keys) values.set(name, value);
  if (isRewrite) {
    find("outdated", `the rewrite changes ${rewritten.join(", ")}`);
    const stamps = entity.layout?.stamps?.(new Date(scope.runtime.now())).updated ?? {};
    for (const [name, value] of Object.entries(stamps)) values.set(name, value);
  } else if (keys.length) {
    const missing = keys.filter(([name]) => !attributeOf(stored.row, name)).map(([name]) => name);
    const stale = keys
      .filter(([name]) => !missing.includes(name))
      .map(([name, value]) => `${name} ${value ? "is out of date" : "should be absent"}`);
    if (missing.length) find("missingKey", `lacks ${missing.join(", ")}`);
    if (stale.length) find("staleKey", stale.join(", "));
  }

  const isOurs = (owner: Stored | undefined): boolean =>
    !!owner && identify(scope.table, owner) === identify(scope.table, item.key);
  const former = isRewrite ? formerGuards(item) : target.derived.guards;
  const claims: Guard[] = [];
  let inTheWay: Orphan | undefined;
  for (const guard of target.derived.guards) {
    const row = lookup(guard.key);
    const owner = row && examiner.ownerOf(row);
    if (isOurs(owner)) continue;
    const orphan = owner && orphanOf(examiner, guard, owner, lookup);
    if (!row || orphan) {
      find("missingGuard", `its unique "${guard.unique.name}" has no guard`);
      claims.push(guard);
      inTheWay ??= orphan;
      continue;
    }
    const holder = owner ? JSON.stringify(keyText(owner)) : "a damaged guard";
    if (former.some(({ id }) => id === guard.id))
      find("duplicate", `shares its unique "${guard.unique.name}" with ${holder}`);
    else {
      const problem = findingOf(
        item,
        "duplicate",
        `not rewritten: it would share its unique "${guard.unique.name}" with ${holder}`,
      );
      return withoutRewrite(examiner, item, problem, lookup);
    }
  }
  if (inTheWay) return { findings, repair: () => releaseRequest(scope, inTheWay) };
  if (values.size === 0 && claims.length === 0) return { findings };
  const releases = former.filter((guard) => {
    const row = !target.derived?.guards.some(({ id }) => id === guard.id) && lookup(guard.key);
    return row && isOurs(examiner.ownerOf(row));
  });
  const isLast = !findings.some(({ kind }) => kind === "invalid" || kind === "duplicate");
  return { findings, isLast, repair: () => repairRequest(scope, item, { values, isRewrite, claims, releases }) };
}

/** An item whose rewrite cannot be written still gets its keys and guards. */
function withoutRewrite(examiner: Examiner, item: ExaminedItem, problem: Finding, lookup: Lookup): Diagnosis {
  const { findings, repair } = diagnoseItem(examiner, item, item.stored, lookup);
  return { findings: [problem, ...findings], repair };
}

export function diagnose(examiner: Examiner, row: Examined, lookup: Lookup): Diagnosis {
  switch (row.kind) {
    case "item":
      return typeof row.rewritten === "string"
        ? withoutRewrite(examiner, row, findingOf(row, "failed", row.rewritten), lookup)
        : diagnoseItem(examiner, row, row.rewritten, lookup);
    case "guard": {
      const orphan = orphanOf(examiner, row, row.owner, lookup);
      if (!orphan) return HEALTHY;
      const why = orphan.found ? "no longer has this value" : "does not exist";
      const finding = findingOf(row, "orphanedGuard", `its owner ${JSON.stringify(keyText(row.owner))} ${why}`);
      return { findings: [finding], isLast: true, repair: () => releaseRequest(examiner.scope, orphan) };
    }
    default: {
      // Only verify minds them: a table can be shared with code that Sparsely does not know.
      const { subject, options } = examiner.scope;
      const isReported = row.kind === "unknown" && subject === "verify" && !options.ignoreUnknown;
      return isReported ? { findings: [findingOf(row, "unknown", "belongs to no entity of the schema")] } : HEALTHY;
    }
  }
}
