// Writes wasm/src/generated/abi.ts from the committed WebAssembly, so it needs no C compiler.
// Types and constants keep their names from C. Fields and parameters become camel case.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { modules, prebuilt, root } from "../prebuilt.js";

/**
 * @typedef {import("./declarations.js").Variable & { offset: number, size: number }} Field
 * @typedef {{ constants: Record<string, number>, enums: Record<string, string[]>,
 *   structs: Record<string, Field[]>,
 *   functions: Record<string, import("./declarations.js").Signature> }} Abi
 */

/** @param {string} name */
const compiled = (name) => new WebAssembly.Module(readFileSync(join(prebuilt, `${name}.wasm`)));

/** @returns {Abi} */
function readAbi() {
  const { memory, names, value } = /** @type {any} */ (
    new WebAssembly.Instance(compiled("abi")).exports
  );
  const bytes = Buffer.from(memory.buffer, names());
  const json = bytes.toString("utf8", 0, bytes.indexOf(0));
  return JSON.parse(json, (_, item) => (typeof item === "number" ? value(item) : item));
}

/** @param {string} name */
const camelCase = (name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());

/** @type {(abi: Abi, type: string) => string} */
function typeOf(abi, type) {
  const [, element] = /^(\w+) ?\[\d+\]$/.exec(type) ?? [];
  if (element) return element === "uint8_t" ? "Uint8Array" : `${typeOf(abi, element)}[]`;
  const [, target = ""] = /^(\w+) \*$/.exec(type) ?? [];
  if (target in abi.structs) return `Pointer<${target}>`;
  if (type in abi.enums || type in abi.structs || type === "void") return type;
  return /^(bool|_Bool)$/.test(type) ? "boolean" : "number";
}

/** @type {(abi: Abi, type: string, size: number, offset: number) => string} */
function readerOf(abi, type, size, offset) {
  const at = `at + ${offset}`;
  const [, element, length] = /^(\w+) ?\[(\d+)\]$/.exec(type) ?? [];
  if (element === "uint8_t") return `new Uint8Array(view.buffer, ${at}, ${size}).slice()`;
  if (element) {
    const stride = size / Number(length);
    const items = Array.from({ length: Number(length) }, (_, i) =>
      readerOf(abi, element, stride, offset + i * stride),
    );
    return `[${items.join(", ")}]`;
  }
  if (type in abi.structs) return `read_${type}(view, ${at})`;
  if (type === "double") return `view.getFloat64(${at}, true)`;
  if (type === "uint64_t") return `Number(view.getBigUint64(${at}, true))`;
  const unsigned = size === 1 ? `view.getUint8(${at})` : `view.getUint${8 * size}(${at}, true)`;
  if (typeOf(abi, type) === "boolean") return `${unsigned} !== 0`;
  if (type in abi.enums) return `${unsigned} as ${type}`;
  if (/^(uint\d+_t|unsigned int|size_t|.*\*)$/.test(type)) return unsigned;
  throw new Error(`no reader for a field of type ${type}`);
}

/** @type {(name: string, members: string[]) => string} HBS_OP_SIGN_UNCACHED is "sign-uncached". */
function enumSource(name, members) {
  const [first = ""] = members;
  const prefix = first
    .split("_")
    .findIndex((word, i) => members.some((other) => other.split("_")[i] !== word));
  const rows = members.map(
    (member) => `  "${member.toLowerCase().split("_").slice(prefix).join("-")}": ${member},`,
  );
  return `export const ${name} = {\n${rows.join("\n")}\n} as const;
export type ${name} = (typeof ${name})[keyof typeof ${name}];`;
}

/** @type {(abi: Abi, name: string, fields: Field[]) => string} */
function structSource(abi, name, fields) {
  /** @param {(field: Field) => string} value */
  const rows = (value) =>
    fields.map((field) => `  ${camelCase(field.name)}: ${value(field)},\n`).join("");
  return `export interface ${name} {\n${rows(({ type }) => typeOf(abi, type))}}
export const read_${name} = (view: DataView, at: number): ${name} => ({
${rows(({ type, size, offset }) => readerOf(abi, type, size, offset))}});`;
}

/** @type {(abi: Abi, module: string) => string} */
function moduleSource(abi, module) {
  /**
   * @param {{ name: string }[]} items
   * @param {string} bool what a returned `bool` is: WebAssembly converts only those that enter it
   */
  const rows = (items, bool) =>
    items
      .map(({ name }) => {
        // The memory, and what Emscripten adds, have no declaration.
        if (!abi.functions[name]) return "";
        const { parameters, result } = abi.functions[name];
        const list = parameters.map((each) => `${camelCase(each.name)}: ${typeOf(abi, each.type)}`);
        return `  ${name}: (${list.join(", ")}) => ${typeOf(abi, result).replace("boolean", bool)};\n`;
      })
      .join("");
  const [title, wasm] = [camelCase(`_${module}`), compiled(module)];
  return `export interface ${title}Exports {
  memory: WebAssembly.Memory;
${rows(WebAssembly.Module.exports(wasm), "0 | 1")}}
export type ${title}Imports = {
${rows(WebAssembly.Module.imports(wasm), "boolean")}};`;
}

export function writeAbi() {
  const abi = readAbi();
  const source = [
    "/** The address of a `T`, or 0. */\nexport type Pointer<T> = number & { readonly target?: T };",
    ...Object.entries(abi.constants).map(([name, value]) => `export const ${name} = ${value};`),
    ...Object.entries(abi.enums).map(([name, members]) => enumSource(name, members)),
    ...Object.entries(abi.structs).map(([name, fields]) => structSource(abi, name, fields)),
    ...modules.map((name) => moduleSource(abi, name)),
  ];
  mkdirSync(join(root, "wasm/src/generated"), { recursive: true });
  writeFileSync(join(root, "wasm/src/generated/abi.ts"), `${source.join("\n")}\n`);
}
