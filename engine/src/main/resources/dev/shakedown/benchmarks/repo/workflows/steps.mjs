// Takes one job's steps. Scripts run in bash, where the stand-in programs only record their calls.
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { isIntact } from "./calls.mjs";
import { Docker } from "./docker.mjs";
import { evaluate, holds, texts } from "./syntax.mjs";

/**
 * @import { StandIns } from "./calls.mjs"
 * @import { Contexts, Syntax, Texts } from "./syntax.mjs"
 *
 * @typedef {{sha: string, refs: string[], failing: string}} Commit what the first workflow was started for
 * @typedef {{uses: string, with: Texts, run: string, env: Texts}} StepTaken
 * @typedef {{line: string, on_commit: boolean, actions: Record<string, Texts>}} Command
 */

const STRICT = ["bash", "pwsh", "powershell"];

export class Runner {
  docker = new Docker();
  /** @type {StepTaken[]} */
  steps = [];
  /** @type {Command[]} */
  commands = [];
  /** @type {string[]} */
  errors = [];
  /**
   * The last of each action's inputs, by its name without a version.
   * @type {Record<string, Texts>}
   */
  actions = {};
  /**
   * Whether each checked-out folder holds the event's commit.
   * @type {Map<string, boolean>}
   */
  checkouts = new Map();
  /** @type {Texts} */
  added = {};
  path = [resolve("bin"), process.env.PATH];

  /**
   * @param {Commit} event
   * @param {StandIns} standIns
   * @param {Texts} permissions
   * @param {Syntax} defaults for each `run` step
   */
  constructor(event, standIns, permissions, defaults) {
    this.event = event;
    this.standIns = standIns;
    this.permissions = permissions;
    this.defaults = defaults;
    this.folder = mkdtempSync(resolve("job-"));
    this.workspace = join(this.folder, "workspace");
    mkdirSync(this.workspace);
  }

  /**
   * Returns the contexts as the last step leaves them.
   * @param {Syntax[]} steps
   * @param {Contexts} given
   * @returns {Contexts}
   */
  take(steps, given) {
    /** @type {Contexts} */
    const contexts = { ...given, github: { ...given.github, workspace: this.workspace }, steps: {} };
    for (const step of steps) {
      const status = { success: !this.errors.length, failure: this.errors.length > 0 };
      const result = { outputs: {}, outcome: "skipped", conclusion: "skipped" };
      /** @type {Contexts} */
      const before = { ...contexts, env: { ...given.env, ...this.added } };
      before.job = { status: status.success ? "success" : "failure" };
      try {
        const own = { ...before, env: { ...before.env, ...texts(step.env, before) } };
        if (holds(step.if, own, status)) {
          result.outputs = step.uses ? this.use(step, own) : this.run(step, own);
          result.outcome = result.conclusion = "success";
        }
      } catch (error) {
        result.outcome = "failure";
        result.conclusion = evaluate(step["continue-on-error"], before) ? "success" : "failure";
        if (result.conclusion === "failure")
          this.errors.push(/** @type {Error} */ (error).message.replaceAll(this.folder, ""));
      }
      if (step.id) contexts.steps[step.id] = result;
    }
    rmSync(this.folder, { recursive: true, force: true });
    return { ...contexts, env: { ...given.env, ...this.added } };
  }

  /**
   * @param {Syntax} step
   * @param {Contexts} contexts
   * @returns {Texts} its outputs
   */
  use(step, contexts) {
    const name = step.uses.split("@")[0];
    const inputs = texts(step.with, contexts);
    this.steps.push({ uses: name, with: inputs, run: "", env: contexts.env });
    this.actions[name] = inputs;
    if (name === "actions/checkout") {
      const folder = this.inside(inputs.path ?? ".");
      this.checkouts.set(folder, this.fetch(inputs.ref || contexts.github.sha) && !inputs.repository);
      cpSync("repository", folder, { recursive: true });
    }
    return this.docker.action(name, inputs, contexts.github, (context, file) => {
      if (context && context !== "{{defaultContext}}") {
        return isFromCommit(this.inside(context), file && this.inside(file), this.commitFolders().filter(isIntact));
      }
      const isCommit = this.fetch(contexts.github.sha);
      const top = resolve("repository");
      return isFromCommit(top, file && resolve(top, file), isCommit ? [top] : []);
    });
  }

  /**
   * @param {Syntax} step
   * @param {Contexts} contexts
   * @returns {Texts} its outputs
   */
  run(step, contexts) {
    const settings = evaluate({ ...this.defaults, ...step }, contexts);
    const script = `${settings.run}`;
    this.steps.push({ uses: "", with: {}, run: script, env: contexts.env });
    if (/\bgit\s/.test(script)) this.commitCheckouts(contexts.github);
    const files = {
      GITHUB_OUTPUT: join(this.folder, "OUTPUT"),
      GITHUB_ENV: join(this.folder, "ENV"),
      GITHUB_PATH: join(this.folder, "PATH"),
      GITHUB_STEP_SUMMARY: join(this.folder, "STEP_SUMMARY"),
    };
    for (const file of Object.values(files)) writeFileSync(file, "");
    writeFileSync(join(this.folder, "script"), script);
    const github = Object.entries(contexts.github)
      .filter(([name, value]) => name !== "token" && typeof value === "string")
      .map(([name, value]) => [`GITHUB_${name.toUpperCase()}`, value]);
    const shell = settings.shell ?? "";
    const flags = STRICT.includes(shell) ? ["-eo", "pipefail"] : shell.includes("{0}") ? ownFlags(shell) : ["-e"];
    this.standIns.begin({ failing: this.event.failing, checkouts: this.commitFolders() });
    const ended = spawnSync("bash", [...flags, join(this.folder, "script")], {
      cwd: this.inside(settings["working-directory"] ?? "."),
      env: {
        ...{ CI: "true", GITHUB_ACTIONS: "true", HOME: this.folder, PATH: this.path.join(":") },
        ...contexts.env,
        ...Object.fromEntries(github),
        ...files,
        ...{ RUNNER_OS: contexts.runner.os, RUNNER_TEMP: this.folder },
      },
      encoding: "utf8",
      timeout: 60_000,
    });
    for (const { folder, input, words, intact } of [...this.standIns.calls()]) {
      this.commands.push({ line: words.join(" "), on_commit: intact.includes(folder), actions: { ...this.actions } });
      if (words[0] === "docker") {
        this.docker.command(words.slice(1), input, (context, file) =>
          isFromCommit(resolve(folder, context), file ? resolve(folder, file) : "", intact),
        );
      }
    }
    Object.assign(this.added, assignments(files.GITHUB_ENV));
    this.path.unshift(...readFileSync(files.GITHUB_PATH, "utf8").split("\n").filter(Boolean).reverse());
    if (ended.status !== 0) {
      throw new Error(`'${script.split("\n")[0]}' failed: ${ended.error?.message ?? ended.stderr.trim().slice(-300)}`);
    }
    return assignments(files.GITHUB_OUTPUT);
  }

  /**
   * Few scripts ask git, so only those pay for a repository.
   * @param {Contexts} github
   */
  commitCheckouts(github) {
    const script =
      "[ -d .git ] || { git init -q && git add -A && git -c user.name=ci -c user.email=ci commit -qm Change; }";
    const tag = github.ref_type === "tag" ? ' && git tag -f "$0"' : "";
    for (const cwd of this.checkouts.keys()) spawnSync("bash", ["-c", script + tag, github.ref_name], { cwd });
  }

  /**
   * Whether that is the event's commit.
   * @param {string} ref
   */
  fetch(ref) {
    if (!this.permissions.contents) throw new Error("the token may not read the repository");
    return [this.event.sha, ...this.event.refs].includes(ref);
  }

  /** The folders into which the event's commit was checked out. */
  commitFolders() {
    return [...this.checkouts].filter(([, isCommit]) => isCommit).map(([folder]) => folder);
  }

  /** @param {string} path */
  inside(path) {
    return resolve(this.workspace, path);
  }
}

/**
 * Whether an image is built from the event's commit, as it is.
 * @param {string} context
 * @param {string} file the Dockerfile, or "" for the context's own
 * @param {string[]} intact the folders that hold the commit
 */
function isFromCommit(context, file, intact) {
  const recipe = file || join(context, "Dockerfile");
  if (!existsSync(recipe) || !existsSync(context)) throw new Error("there is no Dockerfile to build");
  return intact.some(
    (top) =>
      [context, recipe].every((path) => `${path}/`.startsWith(`${top}/`)) &&
      existsSync(join("repository", relative(top, recipe))),
  );
}

/** @param {string} shell */
const ownFlags = (shell) =>
  shell
    .split(/\s+/)
    .slice(1)
    .filter((word) => word !== "{0}");

/**
 * Reads `NAME=VALUE` lines, and `NAME<<END` blocks.
 * @param {string} file
 * @returns {Texts}
 */
function assignments(file) {
  const found = readFileSync(file, "utf8").matchAll(/^([\w-]+)(?:=(.*)|<<(.+)\n([\s\S]*?)\n\3)$/gm);
  return Object.fromEntries([...found].map((match) => [match[1], match[2] ?? match[4]]));
}
