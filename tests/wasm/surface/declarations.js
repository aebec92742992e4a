// What the built package's .d.ts files declare.
import { join } from "node:path";
import ts from "typescript";
import { root } from "../../support/paths.js";

export class Declarations {
  /** `paths` start at the root of the package. */
  constructor(paths) {
    const options = {
      module: ts.ModuleKind.NodeNext,
      lib: ["lib.es2022.d.ts"],
      types: [],
      strict: true,
    };
    this.program = ts.createProgram(
      paths.map((path) => join(root, path)),
      options,
    );
    this.checker = this.program.getTypeChecker();
  }

  /** Each name, with its symbol. */
  exportsOf(path) {
    const module = this.checker.getSymbolAtLocation(this.program.getSourceFile(join(root, path)));
    const symbols = this.checker.getExportsOfModule(module);
    return new Map(symbols.map((symbol) => [symbol.name, this.#resolved(symbol)]));
  }

  /** The names of the exports that exist at run time. */
  valuesOf(path) {
    const isValue = ([, symbol]) => symbol.flags & ts.SymbolFlags.Value;
    return [...this.exportsOf(path)].filter(isValue).map(([name]) => name);
  }

  typeOf(path, name) {
    return this.checker.getDeclaredTypeOfSymbol(this.exportsOf(path).get(name));
  }

  /** Every field that a value of the exported type can have, as `outer.inner` and `list[].inner`. */
  fieldsOf(path, name) {
    const { checker } = this;
    const walk = (type, at) => {
      if (type.isUnion()) return type.types.flatMap((each) => walk(each, at));
      if (checker.isArrayType(type)) return walk(checker.getTypeArguments(type)[0], `${at}[]`);
      if (type.flags & ts.TypeFlags.Undefined) return [];
      if (!(type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection))) return [at.slice(1)];
      return type
        .getProperties()
        .flatMap((field) => walk(checker.getTypeOfSymbol(field), `${at}.${field.name}`));
    };
    return walk(this.typeOf(path, name), "");
  }

  #resolved(symbol) {
    return symbol.flags & ts.SymbolFlags.Alias ? this.checker.getAliasedSymbol(symbol) : symbol;
  }
}
