// Takes a workflow's jobs in the order of their needs, once for each combination of their matrices.
import { isDeepStrictEqual } from "node:util";
import { Runner } from "./steps.mjs";
import { evaluate, holds, list, mapValues, texts } from "./syntax.mjs";

/**
 * @import { StandIns } from "./calls.mjs"
 * @import { Push } from "./docker.mjs"
 * @import { Command, Commit, StepTaken } from "./steps.mjs"
 * @import { Contexts, Syntax, Texts } from "./syntax.mjs"
 *
 * @typedef {{name: string, cancels: boolean, holder: string}} Group a holder does not cancel itself
 * @typedef {{result: string, outputs: Texts}} Outcome
 *
 * @typedef {object} Job one that started, for one combination of its matrix
 * @property {string} workflow
 * @property {string} id
 * @property {Record<string, unknown>} matrix
 * @property {string} runs_on
 * @property {boolean} fail_fast
 * @property {number} timeout_minutes
 * @property {Texts} permissions
 * @property {Group[]} groups
 * @property {string} result
 * @property {string} error
 * @property {StepTaken[]} steps
 * @property {Command[]} commands
 * @property {Push[]} pushed
 *
 * @typedef {object} Run
 * @property {Commit} event
 * @property {StandIns} standIns
 * @property {Job[]} jobs gets each job that starts
 * @property {string} prefix the calling jobs' ids, each with a slash
 * @property {Group[]} groups those that the calling jobs hold
 * @property {Texts} permissions those of a job that asks for none
 * @property {Contexts} github
 * @property {Texts} secrets
 * @property {Record<string, unknown>} inputs
 */

const SCOPES = `actions attestations checks contents deployments discussions issues packages pages pull-requests
  security-events statuses`.split(/\s+/);
const MOST_JOBS = 256;
const DEEPEST_CALL = 4;

/**
 * @param {Record<string, Syntax>} workflows by path
 * @param {string} path
 * @param {Run} run
 * @returns {Outcome}
 */
export function runWorkflow(workflows, path, run) {
  const workflow = workflows[path];
  if (!workflow) throw new Error(`${path} is not in this repository, so it cannot be run`);
  const contexts = { github: run.github, secrets: run.secrets, inputs: run.inputs, vars: {} };
  const groups = [...run.groups, ...group(workflow.concurrency, contexts, `${run.github.run_id} ${run.prefix}`)];
  /** @type {Record<string, Outcome>} */
  const done = {};
  /**
   * @param {string} id
   * @returns {string[]}
   */
  const ancestors = (id) => list(workflow.jobs[id].needs).flatMap((need) => [need, ...ancestors(need)]);

  /**
   * @param {string} id
   * @returns {Outcome}
   */
  const finish = (id) => {
    const job = workflow.jobs[id];
    for (const need of list(job.needs)) done[need] ??= finish(need);
    const needs = Object.fromEntries(list(job.needs).map((need) => [need, done[need]]));
    const results = ancestors(id).map((need) => done[need]?.result);
    const status = { success: results.every((each) => each === "success"), failure: results.includes("failure") };
    const outer = { ...contexts, github: { ...run.github, job: id }, needs };
    if (!holds(job.if, outer, status)) return { result: "skipped", outputs: {} };
    const strategy = evaluate(job.strategy, outer) ?? {};
    const ends = combinations(strategy.matrix).map((matrix, index) => {
      /** @type {Contexts} */
      const own = { ...outer, matrix, strategy: { "job-index": index } };
      const asked = permissions(job.permissions ?? workflow.permissions) ?? run.permissions;
      const name = `${run.prefix}${id}`;
      const held = [...groups, ...group(job.concurrency, own, `${run.github.run_id} ${name} ${index}`)];
      if (
        run.prefix &&
        Object.keys(asked).some((scope) => ![asked[scope], "write"].includes(run.permissions[scope] ?? ""))
      ) {
        throw new Error(`${path}: the job ${id} asks for more permissions than its caller has`);
      }
      if (job.uses) {
        if (name.split("/").length > DEEPEST_CALL) throw new Error(`${path}: workflows call each other too deeply`);
        const called = job.uses.replace(/^\.\//, "");
        const declared = workflows[called]?.on.workflow_call?.inputs;
        return runWorkflow(workflows, called, {
          ...run,
          prefix: `${name}/`,
          groups: held,
          permissions: asked,
          inputs: { ...mapValues(declared, (input) => evaluate(input?.default, own)), ...evaluate(job.with, own) },
          secrets: { ...(job.secrets === "inherit" ? {} : texts(job.secrets, own)), ...run.secrets },
        });
      }
      if (run.jobs.length >= MOST_JOBS) throw new Error(`one event starts more than ${MOST_JOBS} jobs`);
      const labels = evaluate(job["runs-on"], own);
      const runsOn = list(labels?.labels ?? labels?.group ?? labels).join(" ");
      own.runner = { os: /windows/.test(runsOn) ? "Windows" : /macos/.test(runsOn) ? "macOS" : "Linux" };
      own.env = { ...texts(workflow.env, own), ...texts(job.env, own) };
      const runner = new Runner(run.event, run.standIns, asked, { ...workflow.defaults?.run, ...job.defaults?.run });
      const after = runner.take(job.steps, own);
      const result = runner.errors.length && !evaluate(job["continue-on-error"], own) ? "failure" : "success";
      run.jobs.push({
        workflow: path,
        id: name,
        matrix,
        runs_on: runsOn,
        fail_fast: strategy["fail-fast"] ?? true,
        timeout_minutes: Number(evaluate(job["timeout-minutes"], own) ?? 360),
        permissions: asked,
        groups: held,
        result,
        error: runner.errors.join("\n"),
        steps: runner.steps,
        commands: runner.commands,
        pushed: runner.docker.pushed,
      });
      return { result, outputs: texts(job.outputs, after) };
    });
    return { result: worst(ends), outputs: Object.assign({}, ...ends.map((end) => end.outputs)) };
  };

  for (const id of Object.keys(workflow.jobs)) done[id] ??= finish(id);
  const outputs = mapValues(workflow.on.workflow_call?.outputs, (output) => output.value);
  return { result: worst(Object.values(done)), outputs: texts(outputs, { ...contexts, jobs: done }) };
}

/** @param {Outcome[]} ends */
const worst = (ends) => ["failure", "success"].find((result) => ends.some((end) => end.result === result)) ?? "skipped";

/**
 * @param {Syntax} concurrency
 * @param {Contexts} contexts
 * @param {string} holder
 * @returns {Group[]}
 */
function group(concurrency, contexts, holder) {
  const value = evaluate(concurrency, contexts);
  if (!value) return [];
  const name = `${value.group ?? value}`.toLowerCase();
  return [{ name, cancels: `${value["cancel-in-progress"]}` === "true", holder }];
}

/**
 * Scopes with no access are left out.
 * @param {Syntax} given
 * @returns {Texts | undefined}
 */
function permissions(given) {
  if (typeof given === "string") return Object.fromEntries(SCOPES.map((scope) => [scope, given.replace("-all", "")]));
  return given && Object.fromEntries(Object.entries(given).filter(([, level]) => level !== "none"));
}

/**
 * @param {Record<string, unknown> | undefined} matrix
 * @returns {Record<string, unknown>[]}
 */
function combinations(matrix) {
  if (!matrix) return [{}];
  const { include, exclude, ...axes } = matrix;
  /** @type {Record<string, unknown>[]} */
  let product = Object.keys(axes).length ? [{}] : [];
  for (const [key, values] of Object.entries(axes)) {
    product = product.flatMap((others) => list(values).map((value) => ({ ...others, [key]: value })));
    if (product.length > MOST_JOBS) throw new Error(`a matrix has more than ${MOST_JOBS} combinations`);
  }
  /** @type {(one: Record<string, unknown>, other: Record<string, unknown>, keys: string[]) => boolean} */
  const agree = (one, other, keys) => keys.every((key) => isDeepStrictEqual(one[key], other[key]));
  const kept = product.filter((each) => !list(exclude).some((gone) => agree(each, gone, Object.keys(gone))));
  const added = list(include).filter((extra) => {
    const shared = Object.keys(extra).filter((key) => key in axes);
    const fitting = kept.filter((each) => agree(each, extra, shared));
    for (const each of fitting) Object.assign(each, extra);
    return !fitting.length;
  });
  return [...kept, ...added];
}
