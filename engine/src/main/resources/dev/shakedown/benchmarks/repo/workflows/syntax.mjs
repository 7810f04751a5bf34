// Reads workflows and works their expressions out, with GitHub's own packages.
import { readFileSync } from "node:fs";

/**
 * @typedef {any} Syntax a part of a workflow, which GitHub's parser has held to its schema
 * @typedef {Record<string, any>} Contexts what expressions can read, such as `github` and `env`
 * @typedef {Record<string, string>} Texts
 * @typedef {{success: boolean, failure: boolean}} Status of the jobs or steps that came before
 */

const packages = `${process.argv[2]}/@actions`;
/** @param {string} path */
const load = (path) => import(`${packages}/workflow-parser/dist/${path}.js`);
const { Evaluator, Lexer, Parser, data } = await import(`${packages}/expressions/dist/index.js`);
// The parser's entry point imports its schema in a way that only a bundler takes, so its parts are used.
const { TemplateContext, TemplateValidationErrors } = await load("templates/template-context");
const { TemplateSchema } = await load("templates/schema/index");
const { JSONObjectReader } = await load("templates/json-object-reader");
const { readTemplate } = await load("templates/template-reader");
const { NoOperationTraceWriter } = await load("templates/trace-writer");
const { isBasicExpression, isMapping, isSequence } = await load("templates/tokens/type-guards");
const { YamlObjectReader } = await load("workflows/yaml-object-reader");
const { convertToIfCondition } = await load("model/converter/if-condition");

const schema = TemplateSchema.load(
  new JSONObjectReader(undefined, readFileSync(`${packages}/workflow-parser/dist/workflow-v1.0.min.json`, "utf8")),
);
const CONTEXTS = "github env vars job jobs steps runner secrets strategy matrix needs inputs".split(" ");
const CONDITIONS = ["job-if", "step-if"];

class Expression {
  /** @param {string} source */
  constructor(source) {
    this.source = source;
  }
}

/**
 * @param {string} path
 * @param {string} content
 * @returns {Syntax} plain values, among which expressions are left for `evaluate`
 */
export function parse(path, content) {
  const context = new TemplateContext(new TemplateValidationErrors(), schema, new NoOperationTraceWriter());
  const file = context.getFileId(path);
  const reader = new YamlObjectReader(file, content);
  for (const error of reader.errors) context.error(file, error.message, error.range);
  /**
   * @param {any} token one of the parser's
   * @returns {Syntax}
   */
  const plain = (token) => {
    if (CONDITIONS.includes(token.definitionInfo?.definition.key)) {
      return new Expression(convertToIfCondition(context, token)?.expression);
    }
    if (isBasicExpression(token)) return new Expression(token.expression);
    if (isSequence(token)) return [...token].map(plain);
    if (isMapping(token)) return Object.fromEntries([...token].map((pair) => [`${pair.key}`, plain(pair.value)]));
    return token.value ?? null;
  };
  const root = reader.errors.length ? undefined : readTemplate(context, "workflow-root", reader, file);
  const workflow = root && plain(root);
  /** @type {Error[]} */
  const errors = context.errors.getErrors();
  if (errors.length) throw new Error(errors.map((error) => error.message).join("\n"));
  return workflow;
}

/**
 * @param {Syntax} value
 * @param {Contexts} contexts
 * @param {Status} status
 * @returns {any} the same, with each expression worked out
 */
export function evaluate(value, contexts, status = { success: true, failure: false }) {
  if (value instanceof Expression) {
    const results = { ...status, always: true, cancelled: false, hashfiles: "0".repeat(64) };
    const functions = Object.entries(results).map(([name, result]) => ({
      name,
      minArgs: 0,
      maxArgs: 255,
      call: () => data.reviver("", result),
    }));
    const tree = new Parser(new Lexer(value.source).lex().tokens, CONTEXTS, functions).parse();
    const known = JSON.parse(JSON.stringify(contexts), data.reviver);
    const result = new Evaluator(tree, known, new Map(functions.map((each) => [each.name, each]))).evaluate();
    return JSON.parse(JSON.stringify(result, data.replacer));
  }
  if (Array.isArray(value)) return value.map((item) => evaluate(item, contexts, status));
  return value && typeof value === "object" ? mapValues(value, (item) => evaluate(item, contexts, status)) : value;
}

/**
 * Whether an `if` lets its job or step run.
 * @param {Syntax} condition
 * @param {Contexts} contexts
 * @param {Status} status
 */
export const holds = (condition, contexts, status) =>
  Boolean(condition === undefined ? status.success : evaluate(condition, contexts, status));

/**
 * A mapping such as `env` or `with`, whose values all become text.
 * @param {Syntax} mapping
 * @param {Contexts} contexts
 * @returns {Texts}
 */
export const texts = (mapping, contexts) => mapValues(evaluate(mapping, contexts), (value) => `${value ?? ""}`);

/**
 * @template From, To
 * @param {Record<string, From> | undefined} mapping
 * @param {(value: From, key: string) => To} change
 * @returns {Record<string, To>}
 */
export const mapValues = (mapping, change) =>
  Object.fromEntries(Object.entries(mapping ?? {}).map(([key, value]) => [key, change(value, key)]));

/**
 * @param {Syntax} value one item, a list, or nothing
 * @returns {any[]}
 */
export const list = (value) => (Array.isArray(value) ? value : value === undefined || value === null ? [] : [value]);
