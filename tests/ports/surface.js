// Describes the public headers and the build options, in the lines of surface.txt.
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { projectText, root } from "../support/paths.js";

export const clang = (tool) => (spawnSync(`${tool}-19`, ["--version"]).error ? tool : `${tool}-19`);

export const includeFolder = join(root, "core/include");
export const publicHeaders = readdirSync(includeFolder);

const compiler = clang("clang");
const children = (node, kind) => (node.inner ?? []).filter((child) => child.kind === kind);
const typeOf = (node) => node.type.qualType.replaceAll("_Bool", "bool");
const valueOf = (node) => node.value ?? node.inner?.map(valueOf).find(Boolean);

/** The members of an anonymous union stand in its place. */
function fieldsOf(record) {
  return (record.inner ?? []).flatMap((node) => {
    if (node.kind === "RecordDecl") return fieldsOf(node);
    return node.kind === "FieldDecl" && node.name ? [node] : [];
  });
}

/** A comment on a field's own line, or the one above its struct, can call it private. */
function describeStruct(name, record, text) {
  const before = text.slice(0, record.range.begin.offset);
  if (/fields are private\. \*\/\s*typedef $/.test(before)) return [];
  return fieldsOf(record)
    .filter(({ loc }) => !/^.*\/\* private \*\//.test(text.slice(loc.offset)))
    .map((field) => `field ${name}.${field.name}: ${typeOf(field)}`);
}

function describeType(node, previous, text) {
  const definesIt = node.range.begin.offset < previous?.range.begin.offset && previous.inner;
  if (!definesIt) return [`type ${node.name}: ${typeOf(node)}, opaque`];
  if (previous.kind === "RecordDecl") {
    return [`type ${node.name}: ${previous.tagUsed}`, ...describeStruct(node.name, previous, text)];
  }
  return [
    `type ${node.name}: enum`,
    ...children(previous, "EnumConstantDecl").map(
      (each) => `value ${each.name}: ${valueOf(each) ?? "not written out"}, of ${node.name}`,
    ),
  ];
}

function declarationsOf(path, text) {
  const tree = execFileSync(
    compiler,
    ["-xc", "-std=c11", "-fsyntax-only", "-Xclang", "-ast-dump=json", path],
    { encoding: "utf8", maxBuffer: 1 << 26 },
  );
  const own = JSON.parse(tree).inner.filter(({ loc }) => loc.offset && !loc.includedFrom);
  return own.flatMap((node, i) => {
    if (node.kind === "TypedefDecl") return describeType(node, own[i - 1], text);
    if (node.kind === "FunctionDecl") return [`function ${node.name}: ${typeOf(node)}`];
    if (node.kind === "VarDecl") return [`constant ${node.name}: ${typeOf(node)}`];
    return [];
  });
}

const macrosOf = (text) =>
  [...text.matchAll(/^#define (\w+) +\S/gm)].map(([, name]) => `macro ${name}`);

export function headerSurface(folder, name) {
  const path = join(folder, name);
  const text = readFileSync(path, "utf8");
  return [...macrosOf(text), ...declarationsOf(path, text)].map((line) => `${name} ${line}`);
}

/** A switch is a macro that the core tests, and defines at most as a default. */
function coreSwitches() {
  const sources = readdirSync(join(root, "core"), { recursive: true })
    .filter((path) => /\.[chS]$/.test(path))
    .map((path) => projectText(`core/${path}`).replaceAll("\\\n", ""))
    .join("\n");
  const defined = new Set(sources.match(/(?<=^#define )\w+/gm));
  const tested = sources.match(/^#(el)?if.*/gm).flatMap((line) => line.match(/\bHBS_\w+/g) ?? []);
  const forTheTests = "HBS_CHECK_SECRETS";
  return [...new Set(tested)]
    .filter((name) => (!defined.has(name) || name.startsWith("HBS_LIMIT_")) && name !== forTheTests)
    .sort();
}

export function buildSurface() {
  const cmake = projectText("CMakeLists.txt");
  return [
    ...coreSwitches().map((name) => `build switch ${name}`),
    ...cmake.match(/(?<=^(option|set)\()HBS_\w+/gm).map((name) => `cmake variable ${name}`),
    ...cmake.match(/(?<=^add_library\()\S+(?= ALIAS)/gm).map((name) => `cmake target ${name}`),
  ];
}
