// Reads the declarations of wasm/exports, and of the headers that it includes, from clang's AST.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

/**
 * @typedef {{ kind: string, id: string, name?: string, type: { qualType: string },
 *   inner?: Node[], ownedTagDecl?: { id: string } }} Node
 * @typedef {{ name: string, type: string }} Variable
 * @typedef {{ result: string, parameters: Variable[] }} Signature
 */

/** @type {(node: Node, kind: string) => Node[]} */
const children = (node, kind) => (node.inner ?? []).filter((child) => child.kind === kind);

/** @type {(node: Node) => Variable} */
const variableOf = ({ name = "", type }) => ({ name, type: type.qualType.replace(/^const /, "") });

/** @type {(node: Node) => string[]} */
const enumeratorsOf = (node) => children(node, "EnumConstantDecl").map(({ name = "" }) => name);

/** @type {(record: Node) => Variable[]} The members of an anonymous union count as fields. */
const fieldsOf = (record) =>
  (record.inner ?? []).flatMap((node) => {
    if (node.kind === "RecordDecl") return fieldsOf(node);
    return node.kind === "FieldDecl" && node.name ? [variableOf(node)] : [];
  });

/** @type {(node: Node) => Signature} */
const signatureOf = (node) => ({
  result: variableOf(node).type.replace(/ ?\(.*/, ""),
  parameters: children(node, "ParmVarDecl").map(variableOf),
});

/**
 * @param {string[]} sources
 * @param {string[]} flags for emcc
 */
export function readDeclarations(sources, flags) {
  const input = sources.map((path) => `#include "${path}"\n`).join("");
  /** @param {string[]} options */
  const emcc = (...options) =>
    execFileSync("emcc", [...flags, ...options, "-xc", "-"], {
      input,
      encoding: "utf8",
      maxBuffer: Infinity,
    });
  /** @type {Node} */
  const unit = JSON.parse(emcc("-fsyntax-only", "-Xclang", "-ast-dump=json"));
  const byId = new Map(unit.inner?.map((node) => [node.id, node]));
  const byName = new Map(children(unit, "FunctionDecl").map((node) => [node.name, node]));

  /** @type {Record<string, string[]>} */
  const enums = {};
  /** @type {Record<string, Variable[]>} */
  const structs = {};
  for (const { name = "", inner } of children(unit, "TypedefDecl")) {
    const type = byId.get(inner?.[0]?.ownedTagDecl?.id ?? "");
    if (type?.kind === "EnumDecl") enums[name] = enumeratorsOf(type);
    if (type?.kind === "RecordDecl") structs[name] = fieldsOf(type);
  }

  // The AST omits an attribute's arguments, so the names for JavaScript come from the text.
  const headers = emcc("-MM").match(/wasm\/exports\/\w+\.h/g) ?? [];
  const text = [...sources, ...new Set(headers)].map((path) => readFileSync(path, "utf8")).join("");
  /** @type {Record<string, Signature>} */
  const functions = {};
  for (const [, name = "", inC] of text.matchAll(/^(?:EX|IM)PORT\("(\w+)"\)[^(]*?(\w+)\(/gm)) {
    const node = byName.get(inC);
    if (!node) throw new Error(`${inC} is not declared`);
    functions[name] = signatureOf(node);
  }

  const macros = emcc("-E", "-dM").match(/(?<=^#define )(HBS|HOST)_\w+(?= (\d+|\(.*\))$)/gm) ?? [];
  const constants = [...children(unit, "EnumDecl").flatMap(enumeratorsOf), ...macros.sort()];
  const includes = [...new Set(text.match(/^#include "[^"]*"/gm))];
  return { includes, constants, enums, structs, functions };
}
