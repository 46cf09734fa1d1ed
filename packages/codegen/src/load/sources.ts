import { dirname, normalize } from "node:path";
import { Project, ts } from "ts-morph";

/** A schema as the compiler sees it. */
export interface Sources {
  readonly checker: ts.TypeChecker;
  /** The schema's exports, by name. */
  readonly exports: ReadonlyMap<string, ts.Symbol>;
  /** Whether the schema is written with `require` and `exports`. */
  readonly commonJs: boolean;
  /** The schema, the project's files that it imports, and their tsconfig. */
  readonly files: readonly string[];
}

/** The SDK's declarations take longer to read than all the rest, and no field's type depends on them. */
const UNREAD = /^@(aws-sdk|smithy)\//;

function aliasesOf(tsconfig: string | undefined, project: Project): ts.CompilerOptions {
  if (!tsconfig) return {};
  const host = project.getModuleResolutionHost();
  const parsed = ts.getParsedCommandLineOfConfigFile(tsconfig, undefined, {
    ...host,
    getCurrentDirectory: () => dirname(tsconfig),
    useCaseSensitiveFileNames: true,
    readDirectory: () => [],
    onUnRecoverableConfigFileDiagnostic: () => {},
  });
  const { paths, pathsBasePath, baseUrl, customConditions } = parsed?.options ?? {};
  return { paths, pathsBasePath, baseUrl, customConditions };
}

/** Opens a schema with fixed options but the project's path aliases, so that the output depends on no other setting. */
export function openSources(schemaPath: string): Sources {
  const project = new Project({
    compilerOptions: {
      strict: true,
      allowJs: true,
      resolveJsonModule: true,
      noEmit: true,
      target: ts.ScriptTarget.ES2022,
      module: ts.ModuleKind.Preserve,
      moduleResolution: ts.ModuleResolutionKind.Bundler,
      lib: ["lib.es2022.d.ts"],
      types: [],
    },
    resolutionHost: (host, getOptions) => {
      const cache = ts.createModuleResolutionCache(dirname(schemaPath), (name) => name);
      return {
        resolveModuleNames: (names, from) =>
          names.map((name) =>
            UNREAD.test(name) ? undefined : ts.resolveModuleName(name, from, getOptions(), host, cache).resolvedModule,
          ),
      };
    },
  });
  const fileSystem = project.getFileSystem();
  const tsconfig = ts.findConfigFile(dirname(schemaPath).replaceAll("\\", "/"), (it) => fileSystem.fileExistsSync(it));
  project.compilerOptions.set(aliasesOf(tsconfig, project));
  const file = project.addSourceFileAtPath(schemaPath).compilerNode;
  const program = project.getProgram().compilerObject;
  const checker = program.getTypeChecker();
  // A CommonJS file has a symbol too, which getSymbolAtLocation withholds.
  const { symbol } = file as { symbol?: ts.Symbol };
  const exported = symbol ? checker.getPropertiesOfType(checker.getTypeOfSymbol(symbol)) : [];
  const assigned = symbol?.exports?.get(ts.InternalSymbolName.ExportEquals);
  if (assigned) exported.push(...checker.getTypeOfSymbol(assigned).getProperties());
  return {
    checker,
    exports: new Map(exported.map((it) => [it.name, it])),
    commonJs: !ts.isExternalModule(file),
    files: [...program.getSourceFiles().map((it) => it.fileName), ...(tsconfig ? [tsconfig] : [])]
      .filter((name) => !name.includes("/node_modules/"))
      .map((name) => normalize(name)),
  };
}
