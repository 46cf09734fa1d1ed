import { Doc, isList, type Value } from "../values/value.js";
import { ExpressionError } from "./parser.js";
import type { Path } from "./tree.js";

/** Paths merged by their common beginnings. A node has children or is a leaf, never both. */
export interface PathTree<T extends { readonly path: Path } = { readonly path: Path }> {
  /** The first entry whose path leads through or to this node. */
  readonly entry: T;
  readonly children: Branches<T> | undefined;
}

/** The steps out of one node: all names, or all list positions. */
export type Branches<T extends { readonly path: Path }> = Map<string | number, PathTree<T>>;

/** The attributes to return. */
export type Projection = Branches<{ readonly path: Path }>;

/** A path as AWS's messages show it. */
export function describePath(path: Path): string {
  return `[${path.map((step) => (typeof step === "number" ? `[${step}]` : step)).join(", ")}]`;
}

function clash(how: string, one: Path, two: Path): ExpressionError {
  return new ExpressionError(
    `Two document paths ${how} with each other; must remove or rewrite one of these paths; path one: ${describePath(one)}, path two: ${describePath(two)}`,
  );
}

/** Merges entries by path. Throws ExpressionError if one path contains another, or takes a map for a list. */
export function mergePaths<T extends { readonly path: Path }>(entries: readonly T[]): Branches<T> {
  const root: Branches<T> = new Map();
  for (const entry of entries) {
    const { path } = entry;
    let branches = root;
    for (let depth = 0; depth < path.length; depth++) {
      const step = path[depth] as string | number;
      const isLast = depth === path.length - 1;
      let node = branches.get(step);
      if (!node) {
        node = { entry, children: isLast ? undefined : new Map() };
        branches.set(step, node);
      } else if (isLast || !node.children) throw clash("overlap", node.entry.path, path);
      else if (typeof node.entry.path[depth + 1] !== typeof path[depth + 1]) {
        throw clash("conflict", node.entry.path, path);
      }
      branches = node.children as Branches<T>;
    }
  }
  return root;
}

/** The projection onto these paths. */
export function projectionOf(paths: readonly Path[]): Projection {
  return mergePaths(paths.map((path) => ({ path })));
}

/** The value one step inside another, if there is one. */
export function childOf(value: Value | undefined, step: string | number): Value | undefined {
  if (typeof step === "number") return isList(value) ? value[step] : undefined;
  return value instanceof Doc ? value.get(step) : undefined;
}

/** The steps out of a node, with list positions in ascending order. */
export function stepsOf(branches: Projection): (string | number)[] {
  const steps = [...branches.keys()];
  return typeof steps[0] === "number" ? (steps as number[]).sort((left, right) => left - right) : steps;
}

function projectValue(value: Value, branches: Projection): Value | undefined {
  const steps: (string | number)[] = [];
  const values: Value[] = [];
  // Whichever side has fewer steps is walked, since AttributesToGet may be very long.
  const isSmaller = value instanceof Doc && value.names.length < branches.size;
  for (const step of isSmaller ? value.names.filter((name) => branches.has(name)) : stepsOf(branches)) {
    const { children } = branches.get(step) as PathTree;
    const child = childOf(value, step);
    const kept = children && child !== undefined ? projectValue(child, children) : child;
    if (kept === undefined) continue;
    steps.push(step);
    values.push(kept);
  }
  if (values.length === 0) return undefined;
  return isList(value) ? values : new Doc(steps as string[], values);
}

/** The parts of an item that a projection names, or all of it without one. */
export function project(item: Doc, projection: Projection | undefined): Doc {
  if (!projection) return item;
  return (projectValue(item, projection) as Doc | undefined) ?? new Doc([], []);
}
