// What GitHub tells a workflow of an event, and which workflows an event starts.
import { createHash } from "node:crypto";
import { list } from "./syntax.mjs";

/**
 * @import { Syntax } from "./syntax.mjs"
 *
 * @typedef {object} TaskEvent one of a task's `events`
 * @property {string} event
 * @property {string} ref
 * @property {number} number 0 if the task gives none
 * @property {string} actor
 * @property {boolean} fork
 * @property {string[]} paths
 * @property {string} failing
 * @property {Record<string, unknown>} payload
 *
 * @typedef {ReturnType<typeof describe>} GitHub
 */

export const TOKEN = "workflow-token";
export const MAIN = { ref: "refs/heads/main", ref_name: "main", ref_type: "branch", sha: "f".repeat(40) };
const REPOSITORY = "example/repository";
const SERVER = "https://github.com";
const PULL_REQUEST_TYPES = ["opened", "synchronize", "reopened"];

/**
 * The context `github`, less what depends on the workflow.
 * @param {string} name
 * @param {TaskEvent} event
 */
export function describe(name, event) {
  const sha = createHash("sha1").update(name).digest("hex");
  const isPull = event.event === "pull_request";
  const number = event.number || 1;
  const ref = isPull ? `refs/pull/${number}/merge` : event.ref;
  const head = event.ref.replace(/^refs\/\w+\//, "");
  const owner = event.fork ? event.actor : "example";
  const pull = {
    number,
    id: 1_000_000_000 + number,
    node_id: `PR_${number}`,
    html_url: `${SERVER}/${REPOSITORY}/pull/${number}`,
    head: { ref: head, sha, label: `${owner}:${head}`, repo: { full_name: `${owner}/repository`, fork: event.fork } },
    base: { ref: "main", repo: { full_name: REPOSITORY } },
    draft: false,
  };
  const commit = { id: sha, message: "Change", timestamp: "2026-01-01T00:00:00Z" };
  /** @type {Record<string, any>} */
  const payload = {
    repository: {
      name: "repository",
      full_name: REPOSITORY,
      html_url: `${SERVER}/${REPOSITORY}`,
      owner: { login: "example" },
      default_branch: "main",
      private: true,
    },
    ...(isPull ? { action: "synchronize", number, pull_request: pull } : {}),
    ...(event.event === "push" ? { ref, after: sha, deleted: false, head_commit: commit } : {}),
    ...event.payload,
  };
  return {
    event_name: event.event,
    ref,
    ref_name: ref.replace(/^refs\/\w+\//, ""),
    ref_type: ref.startsWith("refs/tags/") ? "tag" : "branch",
    head_ref: isPull ? head : "",
    base_ref: isPull ? "main" : "",
    sha,
    actor: event.actor,
    triggering_actor: event.actor,
    server_url: SERVER,
    repository: REPOSITORY,
    repository_owner: "example",
    run_attempt: "1",
    token: TOKEN,
    event: payload,
  };
}

/**
 * @param {Syntax} workflow
 * @param {GitHub} github
 * @param {string[]} paths the files that the event changed
 */
export function starts(workflow, github, paths) {
  const { on } = workflow;
  const events = typeof on === "string" || Array.isArray(on) ? Object.fromEntries(list(on).map((e) => [e, {}])) : on;
  if (!(github.event_name in events)) return false;
  const filters = events[github.event_name] ?? {};
  /** @param {string} kind */
  const has = (kind) => kind in filters || `${kind}-ignore` in filters;
  /**
   * @param {string} kind
   * @param {string} name
   */
  const passes = (kind, name) =>
    kind in filters ? matches(filters[kind], name) : !matches(filters[`${kind}-ignore`], name);
  const types = filters.types ?? (github.event_name === "pull_request" ? PULL_REQUEST_TYPES : null);
  if (types && !list(types).includes(github.event.action)) return false;
  const touched = paths.some((path) => passes("paths", path));
  switch (github.event_name) {
    case "push":
      return github.ref_type === "tag"
        ? (has("tags") || !has("branches")) && passes("tags", github.ref_name)
        : (has("branches") || !has("tags")) && passes("branches", github.ref_name) && touched;
    case "pull_request":
      return passes("branches", github.base_ref) && touched;
    case "workflow_run":
      return (
        list(filters.workflows).includes(github.event.workflow_run.name) &&
        passes("branches", github.event.workflow_run.head_branch)
      );
    default:
      return true;
  }
}

/**
 * The last pattern that fits decides. As in a regular expression, `?` and `+` apply to what stands before them.
 * @param {Syntax} patterns
 * @param {string} name
 */
function matches(patterns, name) {
  const last = list(patterns)
    .map(String)
    .findLast((pattern) => {
      const source = pattern
        .replace(/^!/, "")
        .replace(/\\.|\*\*\/|\*\*|[*.^$(){}|]/g, (part) =>
          part[0] === "\\" ? part : ({ "**/": "(?:.*/)?", "**": ".*", "*": "[^/]*" }[part] ?? `\\${part}`),
        );
      return new RegExp(`^${source}$`).test(name);
    });
  return last !== undefined && !last.startsWith("!");
}
