// Run by the build, in Node: writes Pyodide without what it has only for the sake of extension modules.
//
// It exports every C symbol and carries Emscripten's whole JavaScript library, WebGL included, and links all of that
// at every start. No compiled code is removed here, only names. C can ask for a symbol by its name in one way, through
// `dlopen` and `dlsym`, and the worker then starts again on stock Pyodide.

import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

/** @typedef {import("acorn").AnyNode} Node */

const EXPORT_SECTION = 7;
/** C holds their addresses for `emscripten_GetProcAddress`, which Python never calls. They are left null. */
const WEBGL = /^emscripten_gl/;

const [packages, out] = process.argv.slice(2);
/** @type {typeof import("acorn")} */
const acorn = await import(pathToFileURL(`${packages}/acorn/dist/acorn.mjs`).href);
/** @param {string} name */
const stock = (name) => readFileSync(`${packages}/pyodide/${name}`);
/** @param {string} text */
const wordsIn = (text) => text.match(/[\w$]+/g) ?? [];

/**
 * Whether working it out does nothing else.
 * @param {Node | null | undefined} node
 * @returns {boolean}
 */
function isInert(node) {
  if (node?.type === "MemberExpression") return isInert(node.object) && isInert(node.property);
  if (node?.type === "ObjectExpression") return node.properties.every(isInert);
  if (node?.type === "Property") return !node.computed && isInert(node.value);
  if (node?.type === "ArrayExpression") return node.elements.every(isInert);
  return !node || ["Identifier", "Literal", "FunctionExpression", "ArrowFunctionExpression"].includes(node.type);
}

/**
 * The names that a statement defines, if that is all that it does.
 * @param {Node | null | undefined} node
 * @returns {string[] | undefined}
 */
function defined(node) {
  if (node?.type === "FunctionDeclaration" && node.id) return [node.id.name];
  if (node?.type === "ExpressionStatement") return defined(node.expression);
  if (node?.type === "VariableDeclaration" && node.declarations.length === 1) {
    const [{ id, init }] = node.declarations;
    return id.type === "Identifier" ? defined(init)?.concat(id.name) : undefined;
  }
  if (node?.type === "AssignmentExpression" && node.left.type === "MemberExpression") {
    const { object, property } = node.left;
    if (object.type !== "Identifier") return undefined;
    // Module["name"] = …, and name.sig = "…"
    if (object.name === "Module" && property.type === "Literal")
      return defined(node.right)?.concat(`${property.value}`);
    if (property.type === "Identifier" && property.name === "sig") return defined(node.right)?.concat(object.name);
  }
  return isInert(node) ? [] : undefined;
}

/**
 * The statements of the function that makes the module: the longest block of the script.
 * @param {any} node
 * @returns {Node[]}
 */
function longestBlock(node) {
  if (node?.type === "BlockStatement" && node.body.length > 1000) return node.body;
  return node && typeof node === "object" ? Object.values(node).flatMap(longestBlock) : [];
}

/**
 * @param {string} text
 * @param {string | RegExp} old
 * @param {(...found: string[]) => string} replacement
 */
function replaced(text, old, replacement) {
  const changed = text.replace(old, replacement);
  if (changed === text) throw new Error(`this Pyodide has no ${old}`);
  return changed;
}

/**
 * The script less each definition that nothing leads to, and every word that is left. A name counts as used wherever it
 * is spelt, even in a string.
 * @param {string} script
 * @param {string[]} roots
 */
function shaken(script, roots) {
  const block = longestBlock(acorn.parse(script, { ecmaVersion: "latest" }));
  const [head, tail] = [script.slice(0, block[0].start), script.slice(block[block.length - 1].end)];
  /** @type {Map<string, Node[]>} */
  const definitions = new Map();
  for (const node of block) {
    const names = defined(node);
    for (const name of names?.length ? names : [""]) definitions.set(name, [...(definitions.get(name) ?? []), node]);
  }
  const words = new Set(["", ...roots, ...wordsIn(head + tail)]);
  const kept = new Set();
  for (const word of words) {
    for (const node of definitions.get(word) ?? []) {
      kept.add(node);
      for (const other of wordsIn(script.slice(node.start, node.end))) words.add(other);
    }
  }
  const texts = block.filter((it) => kept.has(it)).map((it) => script.slice(it.start, it.end));
  return { script: head + texts.join("\n") + tail, words };
}

/** @type {(value: number) => number[]} */
const leb128 = (value) => (value < 128 ? [value] : [(value & 127) | 128, ...leb128(value >>> 7)]);

/**
 * A module's export section, by where it is, and the same with only the `wanted` names.
 * @param {Buffer} wasm
 * @param {Set<string>} wanted
 */
function exportsOf(wasm, wanted) {
  let at = 8;
  /** @type {() => number} */
  const number = () => (wasm[at] < 128 ? wasm[at++] : (wasm[at++] & 127) + 128 * number());
  /** @param {number} length */
  const bytes = (length) => {
    at += length;
    return wasm.subarray(at - length, at);
  };
  while (wasm[at] !== EXPORT_SECTION) {
    at++;
    bytes(number());
  }
  const start = at++;
  number();
  const entries = Array.from({ length: number() }, () => {
    const from = at;
    const name = bytes(number()).toString();
    // Its kind, and its index.
    bytes(1);
    number();
    return wanted.has(name) ? [wasm.subarray(from, at)] : [];
  }).flat();
  const body = Buffer.concat([Buffer.from(leb128(entries.length)), ...entries]);
  return { start, end: at, fewer: Buffer.concat([Buffer.from([EXPORT_SECTION, ...leb128(body.length)]), body]) };
}

const wasm = stock("pyodide.asm.wasm");
const imports = WebAssembly.Module.imports(new WebAssembly.Module(wasm));
const unlinked = imports.filter((it) => it.module === "GOT.func" && WEBGL.test(it.name)).map((it) => it.name);
const linked = imports.map((it) => it.name).filter((it) => !unlinked.includes(it));

const glue = replaced(stock("pyodide.asm.js").toString(), /(?<=var wasmImports=\{)[^}]+/, (all) =>
  all
    .split(",")
    .filter((it) => linked.includes(it.split(":")[0]))
    .join(),
);
const { script, words } = shaken(glue, [...linked, ...wordsIn(stock("pyodide.mjs").toString())]);
const weak = "currentModuleWeakSymbols=new Set";
writeFileSync(
  `${out}/pyodide.asm.js`,
  replaced(script, `${weak}([])`, () => `${weak}(${JSON.stringify(unlinked)})`),
);

const { start, end, fewer } = exportsOf(wasm, words);
writeFileSync(`${out}/pyodide.wasm`, Buffer.concat([wasm.subarray(0, start), fewer, wasm.subarray(end)]));
writeFileSync(`${out}/stock-exports`, wasm.subarray(start, end));
console.log(JSON.stringify([start, start + fewer.length]));
