// Reads workflows and works their expressions out, with GitHub's own packages.
import { readFileSync } from "node:fs";

const packages = `${process.argv[2]}/@actions`;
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
 * @returns {any} plain values, among which expressions are left for `evaluate`
 */
export function parse(path, content) {
  const context = new TemplateContext(new TemplateValidationErrors(), schema, new NoOperationTraceWriter());
  const file = context.getFileId(path);
  const reader = new YamlObjectReader(file, content);
  for (const error of reader.errors) context.error(file, error.message, error.range);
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
  const errors = context.errors.getErrors();
  if (errors.length) throw new Error(errors.map((error) => error.message).join("\n"));
  return workflow;
}

/**
 * @param {any} value a part of what `parse` gave
 * @param {object} contexts
 * @param {{success: boolean, failure: boolean}} status of what came before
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

/** Whether an `if` lets its job or step run. */
export const holds = (condition, contexts, status) =>
  Boolean(condition === undefined ? status.success : evaluate(condition, contexts, status));

/** A mapping such as `env` or `with`, whose values all become text. */
export const texts = (mapping, contexts) => mapValues(evaluate(mapping, contexts), (value) => `${value ?? ""}`);

export const mapValues = (mapping, change) =>
  Object.fromEntries(Object.entries(mapping ?? {}).map(([key, value]) => [key, change(value, key)]));

export const list = (value) => [value ?? []].flat();
