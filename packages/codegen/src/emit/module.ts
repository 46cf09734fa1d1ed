import {
  type ImportDeclarationStructure,
  type InterfaceDeclarationStructure,
  StructureKind,
  type TypeAliasDeclarationStructure,
} from "ts-morph";
import { commentText, literal, Names, propertyName } from "../text.js";
import { wrapComment } from "./wrap.js";

/** A property of an interface. With `pattern`, it is an index signature, and `name` is that of its parameter. */
export interface PropertyLine {
  readonly name: string;
  readonly type: string;
  readonly pattern?: string | undefined;
  readonly optional?: boolean;
  readonly readonly?: boolean;
  readonly doc?: string | undefined;
}

/** The body of an interface with no properties, which would otherwise take anything. */
export const NOTHING: PropertyLine = { name: "name", pattern: "string", type: "never", readonly: true };

export interface MethodLine {
  readonly name: string;
  readonly doc: string | undefined;
  /** What its `Names` type parameter picks from, if it takes `select`. */
  readonly selects?: string;
  /** Whether it has a `Hydrate` type parameter. */
  readonly hydrates?: boolean;
  readonly parameters: readonly { readonly name: string; readonly type: string; readonly optional?: boolean }[];
  readonly returns: string;
}

interface Body {
  readonly extends?: readonly string[];
  readonly properties?: readonly PropertyLine[];
  readonly methods?: readonly MethodLine[];
}

type Declaration = InterfaceDeclarationStructure | TypeAliasDeclarationStructure;

/** What a generated file declares itself, and the language's own names, which an import of ours must not hide. */
const RESERVED =
  `Db Hydrate Names Array ArrayBuffer AsyncIterable Awaited BigInt Boolean Buffer Date Error Exclude Extract Function
  Infinity Iterable Iterator JSON Map Math NaN NonNullable Number Object Omit Parameters Partial Pick Promise Proxy
  Readonly ReadonlyArray ReadonlyMap ReadonlySet Record Reflect RegExp Required ReturnType Set String Symbol
  Uint8Array URL WeakMap WeakSet`.split(/\s+/);

function docsOf(doc: string | undefined): string[] {
  return doc ? [wrapComment(commentText(doc))] : [];
}

/** Gathers the declarations and imports of a generated file. They are printed at once, which keeps it linear. */
export class Module {
  readonly names: Names = new Names(RESERVED);
  readonly #declarations: Declaration[] = [];
  readonly #imports = new Map<string, string>();
  /** Whether some type refers to the schema module. */
  refersToSchema = false;

  /** The local name of a type of Sparsely's, or of zod's `$brand`. It gives way to a name of the user's. */
  use(name: string): string {
    let local = this.#imports.get(name);
    if (!local) {
      local = this.names.claim(this.names.has(name) ? `Sparsely${name}` : name);
      this.#imports.set(name, local);
    }
    return local;
  }

  /** An imported type with its arguments. */
  apply(name: string, ...typeArguments: string[]): string {
    return `${this.use(name)}<${typeArguments.join(", ")}>`;
  }

  /** Declares an interface under a name that was claimed. What `build` declares comes after it. */
  interface(name: string, doc: string | undefined, build: () => Body): string {
    const declaration: Declaration = { kind: StructureKind.Interface, name, isExported: true, docs: docsOf(doc) };
    this.#declarations.push(declaration);
    const { extends: bases = [], properties = [], methods = [] } = build();
    declaration.extends = [...bases];
    declaration.properties = [];
    declaration.indexSignatures = [];
    for (const { name: key, type, pattern, optional, readonly: isReadonly, doc: text } of properties) {
      const docs = docsOf(text);
      if (pattern)
        declaration.indexSignatures.push({ keyName: key, keyType: pattern, returnType: type, isReadonly, docs });
      else declaration.properties.push({ name: propertyName(key), type, hasQuestionToken: optional, isReadonly, docs });
    }
    declaration.methods = methods.map((method) => ({
      name: propertyName(method.name),
      docs: docsOf(method.doc),
      typeParameters: [
        ...(method.hydrates ? ["Hydrate extends boolean = false"] : []),
        ...(method.selects ? [`const Names extends ${this.apply("Selection", method.selects)} = never`] : []),
      ],
      parameters: method.parameters.map(({ optional, ...rest }) => ({ ...rest, hasQuestionToken: optional })),
      returnType: method.returns,
    }));
    return name;
  }

  /** Declares a union under a name that was claimed. */
  union(name: string, doc: string | undefined, build: () => readonly string[]): string {
    const declaration: Declaration = {
      kind: StructureKind.TypeAlias,
      name,
      type: "",
      isExported: true,
      docs: docsOf(doc),
    };
    this.#declarations.push(declaration);
    declaration.type = build().join(" | ") || "never";
    return name;
  }

  declarations(): readonly Declaration[] {
    return this.#declarations;
  }

  imports(): ImportDeclarationStructure[] {
    const named = [...this.#imports]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([name, local]) => (name === local ? name : `${name} as ${local}`));
    const lists = {
      sparsely: named.filter((name) => name[0] !== "$"),
      "zod/v4/core": named.filter((name) => name[0] === "$"),
    };
    return Object.entries(lists)
      .filter(([, names]) => names.length)
      .map(([moduleSpecifier, names]) => ({
        kind: StructureKind.ImportDeclaration,
        isTypeOnly: true,
        moduleSpecifier,
        namedImports: names.length < 5 ? names : (writer) => void writer.write(`\n${names.join(",\n")},\n`),
      }));
  }

  /** A base for an interface, which refuses these properties even when they come through a variable. */
  without(names: readonly string[], reason: string): string[] {
    return names.length ? [this.apply("Without", names.map(literal).join(" | "), literal(reason))] : [];
  }
}
