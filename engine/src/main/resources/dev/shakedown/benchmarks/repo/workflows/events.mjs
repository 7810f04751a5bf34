// What GitHub tells a workflow of an event, and which workflows an event starts.
import { createHash } from "node:crypto";
import { list } from "./syntax.mjs";

export const TOKEN = "workflow-token";
export const MAIN = { ref: "refs/heads/main", ref_name: "main", ref_type: "branch", sha: "f".repeat(40) };
const REPOSITORY = "example/repository";
const PULL_REQUEST_TYPES = ["opened", "synchronize", "reopened"];

/** The context `github`, less what depends on the workflow. */
export function describe(name, event) {
  const sha = createHash("sha1").update(name).digest("hex");
  const isPull = event.event === "pull_request";
  const ref = isPull ? `refs/pull/${event.number}/merge` : event.ref;
  const head = event.ref.replace(/^refs\/\w+\//, "");
  const pull = { number: event.number, head: { ref: head, sha }, base: { ref: "main" }, draft: false };
  return {
    event_name: event.event,
    ref,
    ref_name: ref.replace(/^refs\/\w+\//, ""),
    ref_type: ref.startsWith("refs/tags/") ? "tag" : "branch",
    head_ref: isPull ? head : "",
    base_ref: isPull ? "main" : "",
    sha,
    actor: "developer",
    repository: REPOSITORY,
    repository_owner: "example",
    run_attempt: "1",
    token: TOKEN,
    event: {
      repository: { name: "repository", full_name: REPOSITORY, default_branch: "main", private: true },
      ...(isPull ? { action: "synchronize", number: event.number, pull_request: pull } : {}),
      ...(event.event === "push" ? { ref, after: sha, head_commit: { id: sha, message: "Change" } } : {}),
      ...event.payload,
    },
  };
}

/** @param {string[]} paths the files that the event changed */
export function starts(workflow, github, paths) {
  const { on } = workflow;
  const events = typeof on === "string" || Array.isArray(on) ? Object.fromEntries(list(on).map((e) => [e, {}])) : on;
  if (!(github.event_name in events)) return false;
  const filters = events[github.event_name] ?? {};
  const has = (kind) => kind in filters || `${kind}-ignore` in filters;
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

/** The last pattern that fits decides. As in a regular expression, `?` and `+` apply to what stands before them. */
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
