// Prints the source of abi.wasm, which describes the exports and imports of the other modules.
// The names are JSON. Each number in it is an index into `values`, which the compiler works out.
//
// Usage: write-c.js SOURCE... -- FLAG...
import { readDeclarations } from "./declarations.js";

const args = process.argv.slice(2);
const split = args.indexOf("--");
const declared = readDeclarations(args.slice(0, split), args.slice(split + 1));

/** @type {string[]} */
const values = [];
/** @param {string} expression */
const valueOf = (expression) => values.push(expression) - 1;

/** @type {import("./write-typescript.js").Abi["structs"]} */
const structs = {};

/** Adds the struct that a type names, if any, and those within it. @param {string} type */
function addStruct(type) {
  const name = type.replace(/[ [].*/, "");
  const fields = declared.structs[name];
  if (!fields || name in structs) return;
  for (const field of fields) if (!field.type.endsWith("*")) addStruct(field.type);
  structs[name] = fields.map((field) => ({
    ...field,
    offset: valueOf(`offsetof(${name}, ${field.name})`),
    size: valueOf(`sizeof((${name} *)0)->${field.name}`),
  }));
}

const { includes, enums, functions } = declared;
for (const { result } of Object.values(functions)) addStruct(result);
const constants = Object.fromEntries(declared.constants.map((name) => [name, valueOf(name)]));

console.log(`${includes.join("\n")}

EXPORT("names") const char *names(void) {
    return ${JSON.stringify(JSON.stringify({ constants, enums, structs, functions }))};
}

EXPORT("value") double value(unsigned index) {
    static const double values[] = {${values.join(", ")}};
    return values[index];
}`);
