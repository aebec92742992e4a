// Finds the rejections of a TypeScript file, in its compiler's syntax tree.
import { readFileSync } from "node:fs";
import { dirname, relative } from "node:path";
import ts from "typescript";
import { descendants, instrumented, named, reasonsOf } from "./sites.js";

const { SyntaxKind: Kind } = ts;

function childrenOf(node) {
  const children = [];
  node.forEachChild((child) => void children.push(child));
  return children;
}

const within = (node) => [...descendants(node, childrenOf)];
const bare = (node) =>
  ts.isParenthesizedExpression(node) || ts.isAwaitExpression(node) ? bare(node.expression) : node;
const calleeOf = (node) =>
  ts.isCallExpression(node) ? (node.expression.name ?? node.expression).getText() : "";
const lastOf = (statement) => (ts.isBlock(statement) ? statement.statements.at(-1) : statement);

/** Helpers that throw or return nothing, and helpers that make a refusal for another to act on. */
const checks = /^(#?check|require|stopIf|end$)/;
const verdicts = /^(failing|notValid|noSignature|oldCopyError|notAdopted)$/;
const refusingField = /^(valid: false|(flaw|reason):|refusal\b)/;

/** The name of the outermost function or method. */
function functionOf(node) {
  const isRoutine = ts.isFunctionLike(node) && (node.name || ts.isConstructorDeclaration(node));
  const own = isRoutine ? (node.name?.getText() ?? "constructor") : undefined;
  return (node.parent && functionOf(node.parent)) ?? own;
}

const isInFlaw = (node) => ts.findAncestor(node, ({ name }) => /flaw$/i.test(name?.getText()));

/** How surely an expression or statement refuses: 2 for certain, 1 if it returns nothing. */
function refusalOf(wrapped) {
  const node = wrapped && bare(lastOf(wrapped) ?? wrapped);
  if (!node) return 0;
  if (ts.isThrowStatement(node) || node.kind === Kind.FalseKeyword) return 2;
  if (ts.isReturnStatement(node)) {
    return node.expression?.getText() === "undefined" ? 1 : refusalOf(node.expression);
  }
  if (ts.isObjectLiteralExpression(node)) {
    return node.properties.some((p) => refusingField.test(p.getText())) ? 2 : 0;
  }
  if (ts.isStringLiteralLike(node) || ts.isTemplateExpression(node)) return isInFlaw(node) ? 2 : 0;
  return verdicts.test(calleeOf(node)) ? 2 : 0;
}

/** What follows a statement, but for declarations. */
function nextOf(node) {
  const siblings = node.parent.statements ?? [];
  return siblings.slice(siblings.indexOf(node) + 1).find((next) => !ts.isVariableStatement(next));
}

/** The value at which an `if` or a `?:` refuses, if it does. */
function refusingOf(node) {
  if (ts.isConditionalExpression(node)) {
    const [yes, no] = [refusalOf(node.whenTrue), refusalOf(node.whenFalse)];
    return yes === no ? undefined : yes > no;
  }
  if (!ts.isIfStatement(node)) return undefined;
  const last = lastOf(node.thenStatement);
  const leaves = last && (ts.isReturnStatement(last) || ts.isContinueStatement(last));
  const yes = refusalOf(last);
  if (yes < 2 && refusalOf(node.elseStatement ?? (leaves && nextOf(node))) === 2) return false;
  return yes > 0 ? true : undefined;
}

/** For a test that refuses wherever it stands, the value at which it does. */
function refusingAnywhere(node) {
  if (ts.isBinaryExpression(node) && node.right.getText() === "Status.ok") {
    return node.operatorToken.getText() === "!==";
  }
  if (node.kind === Kind.FalseKeyword && node.parent.operatorToken?.getText() === "??")
    return false;
  const isVerdict = ts.isPropertyAccessExpression(node) && node.name.getText() === "valid";
  return isVerdict || /^(equalBytes|verify)$/.test(calleeOf(node)) ? false : undefined;
}

/** A call of a check, or a throw that no `if` of its own decides on. */
function isRefusingStatement(node) {
  if (ts.isExpressionStatement(node)) return checks.test(calleeOf(bare(node.expression)));
  if (!ts.isThrowStatement(node)) return false;
  if (!ts.isBlock(node.parent)) return !ts.isIfStatement(node.parent);
  const { statements, parent } = node.parent;
  const isDecided = statements.some((s) => refusingOf(s) === false && nextOf(s) === node);
  return !isDecided && !ts.isIfStatement(parent);
}

function sitesIn(file) {
  const nodes = within(file);
  function formOf(wrapped) {
    const node = bare(wrapped);
    if (ts.isConditionalExpression(node)) return { branches: [node.whenTrue, node.whenFalse] };
    if (node.operator === Kind.ExclamationToken) return { not: node.operand };
    const logic = { "&&": "and", "||": "or" }[node.operatorToken?.getText()];
    if (logic) return { [logic]: [node.left, node.right] };
    const defines = (name) => (other) => other.name?.getText() === name;
    if (ts.isIdentifier(node)) {
      const scope = within(ts.findAncestor(node, ts.isFunctionLike) ?? file);
      const variable = scope.filter(ts.isVariableDeclaration).find(defines(node.text));
      const definition = variable?.initializer;
      // Only logic is followed, so that the text of a site never stands for a value.
      return definition && /[=!]==/.test(definition.getText()) ? { definition } : {};
    }
    const routine = file.statements.filter(ts.isFunctionDeclaration).find(defines(calleeOf(node)));
    const result = routine && lastOf(routine.body);
    return { definition: result && ts.isReturnStatement(result) && result.expression };
  }
  return [
    ...nodes
      .filter((node) => refusingOf(node) !== undefined)
      .flatMap((node) => reasonsOf(node.condition ?? node.expression, refusingOf(node), formOf)),
    ...nodes
      .map((node) => ({ node, refusing: refusingAnywhere(node), fallback: true }))
      .filter(({ refusing }) => refusing !== undefined),
    ...nodes.filter(isRefusingStatement).map((node) => ({ node, kind: "statement" })),
  ];
}

function wrap({ name, kind, refusing }) {
  const quoted = JSON.stringify(name);
  return kind === "statement"
    ? ["{ try { ", ` } catch (thrown) { if (!mutant.isRemoved(${quoted})) throw thrown; } }`]
    : [`mutant.condition(${quoted}, ${refusing}, `, ")"];
}

/** The file's sites that are `wanted`, and its text with a switch at each. */
export function instrumentTypeScript(file, wanted) {
  const source = readFileSync(file, "utf8");
  const found = sitesIn(ts.createSourceFile(file, source, ts.ScriptTarget.Latest, true)).map(
    ({ node, ...site }) => ({
      ...site,
      start: node.getStart(),
      end: node.end,
      within: functionOf(node) ?? "",
    }),
  );
  const sites = named(found, file, source).filter(({ name }) => wanted(name));
  const runtime = `./${relative(dirname(file), "wasm/src/mutant.js")}`;
  const text = `import * as mutant from "${runtime}";\n${instrumented(source, sites, wrap)}`;
  return { sites, text };
}
