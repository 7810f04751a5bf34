// Reads {workflows, events, programs} from standard input, and prints what each event would start.
import { readFileSync, writeFileSync } from "node:fs";
import { StandIns } from "./calls.mjs";
import { describe, MAIN, starts, TOKEN } from "./events.mjs";
import { runWorkflow } from "./jobs.mjs";
import { mapValues, parse } from "./syntax.mjs";

/**
 * @import { GitHub, TaskEvent } from "./events.mjs"
 * @import { Job } from "./jobs.mjs"
 * @import { Syntax, Texts } from "./syntax.mjs"
 */

const DEFAULT_PERMISSIONS = { contents: "read", packages: "read" };
const LONGEST_CHAIN = 3;
// As on GitHub, the id of a run is never the number of a pull request.
let runs = 9_000_000_000;

/**
 * @param {Record<string, Syntax>} workflows by path
 * @param {string} name
 * @param {TaskEvent} event
 * @param {StandIns} standIns
 */
function simulate(workflows, name, event, standIns) {
  const first = describe(name, event);
  const commit = { sha: first.sha, refs: [first.ref, first.ref_name, first.head_ref], failing: event.failing };
  /** @type {Job[]} */
  const jobs = [];
  /**
   * @param {GitHub} github
   * @param {number} depth how many workflows ran before it in a chain
   */
  const start = (github, depth) => {
    for (const [path, workflow] of Object.entries(workflows)) {
      if (depth > LONGEST_CHAIN || !starts(workflow, github, event.paths)) continue;
      const number = `${++runs}`;
      const counted = first.event_name !== "pull_request" && event.number ? `${event.number}` : number;
      const title = workflow.name ?? path;
      const reference = `${github.repository}/${path}@${github.ref}`;
      const { result } = runWorkflow(workflows, path, {
        ...{ event: commit, standIns, jobs, prefix: "", groups: [], permissions: DEFAULT_PERMISSIONS },
        github: { ...github, workflow: title, workflow_ref: reference, run_id: number, run_number: counted },
        secrets: { GITHUB_TOKEN: TOKEN },
        inputs: github.event.inputs ?? {},
      });
      const head = { head_sha: github.sha, head_branch: github.head_ref || github.ref_name };
      const ended = { name: title, conclusion: result, event: github.event_name, ...head };
      const payload = { repository: first.event.repository, action: "completed", workflow_run: ended };
      start({ ...first, ...MAIN, head_ref: "", base_ref: "", event_name: "workflow_run", event: payload }, depth + 1);
    }
  };
  start(first, 0);
  return jobs;
}

/**
 * @param {Job} later
 * @param {Job} job
 */
const cancels = (later, job) =>
  later.groups.some(
    (group) => group.cancels && job.groups.some((held) => held.name === group.name && held.holder !== group.holder),
  );

try {
  /** @type {{workflows: Texts, events: Record<string, TaskEvent>, programs: string[]}} */
  const request = JSON.parse(readFileSync(0, "utf8"));
  const standIns = await StandIns.start(request.programs);
  const workflows = mapValues(request.workflows, (text, path) => parse(path, text));
  const started = mapValues(request.events, (event, name) => simulate(workflows, name, event, standIns));
  const described = mapValues(started, (jobs) => ({
    jobs: jobs.map((job) => ({
      ...job,
      groups: job.groups.map((group) => group.name),
      cancelled_by: Object.keys(started).filter((name) => started[name]?.some((later) => cancels(later, job))),
    })),
    failed: jobs.some((job) => job.result === "failure"),
    errors: jobs.filter((job) => job.error).map((job) => `${job.id}: ${job.error}`),
    commands: jobs.flatMap((job) => job.commands.map((command) => command.line)),
    pushed: jobs.flatMap((job) => job.pushed.map((push) => push.image)),
  }));
  process.stdout.write(JSON.stringify(described));
} catch (error) {
  writeFileSync(2, /** @type {Error} */ (error).message);
  process.exitCode = 1;
}
