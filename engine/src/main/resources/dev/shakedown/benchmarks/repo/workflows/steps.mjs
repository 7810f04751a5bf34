// Takes one job's steps. Scripts run in bash, where the stand-in programs only record their calls.
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { Docker } from "./docker.mjs";
import { evaluate, holds, texts } from "./syntax.mjs";

const STAND_IN = `#!/bin/sh
input=
case " $* " in *" --password-stdin "*) input=$(cat) ;; esac
printf '%s\\0' "$PWD" "$input" "\${0##*/}" "$@" '<end>' >>"\${0%/*}/../calls"
[ -n "$FAILING_COMMAND" ] || exit 0
case "\${0##*/} $* " in "$FAILING_COMMAND "*) exit 1 ;; esac
`;
const STRICT = ["bash", "pwsh", "powershell"];

export function installStandIns(programs) {
  mkdirSync("bin");
  for (const name of new Set(["docker", ...programs])) writeFileSync(`bin/${name}`, STAND_IN, { mode: 0o755 });
}

export class Runner {
  docker = new Docker();
  steps = [];
  commands = [];
  errors = [];
  /** The last of each action's inputs, by its name without a version. */
  actions = {};
  /** Whether each checked-out folder holds the event's commit. */
  checkouts = new Map();
  added = {};
  path = [resolve("bin"), process.env.PATH];

  /** @param {{sha: string, refs: string[], failing: string}} event what the first workflow was started for */
  constructor(event, permissions, defaults) {
    Object.assign(this, { event, permissions, defaults, folder: mkdtempSync(resolve("job-")) });
    this.workspace = join(this.folder, "workspace");
    mkdirSync(this.workspace);
  }

  /** Returns the contexts as the last step leaves them. */
  take(steps, given) {
    const contexts = { ...given, github: { ...given.github, workspace: this.workspace }, steps: {} };
    for (const step of steps) {
      const status = { success: !this.errors.length, failure: this.errors.length > 0 };
      const result = { outputs: {}, outcome: "skipped", conclusion: "skipped" };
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
        if (result.conclusion === "failure") this.errors.push(error.message.replaceAll(this.folder, ""));
      }
      if (step.id) contexts.steps[step.id] = result;
    }
    rmSync(this.folder, { recursive: true, force: true });
    return { ...contexts, env: { ...given.env, ...this.added } };
  }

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
    return this.docker.action(name, inputs, contexts.github, (context) =>
      context === null || context === "{{defaultContext}}"
        ? this.fetch(contexts.github.sha)
        : this.hasSources(this.inside(context)),
    );
  }

  run(step, contexts) {
    const settings = evaluate({ ...this.defaults, ...step }, contexts);
    const script = `${settings.run}`;
    this.steps.push({ uses: "", with: {}, run: script, env: contexts.env });
    if (/\bgit\s/.test(script)) this.commitCheckouts(contexts.github);
    const files = Object.fromEntries(
      ["OUTPUT", "ENV", "PATH", "STEP_SUMMARY"].map((name) => [`GITHUB_${name}`, join(this.folder, name)]),
    );
    for (const file of [...Object.values(files), "calls"]) writeFileSync(file, "");
    writeFileSync(join(this.folder, "script"), script);
    const github = Object.entries(contexts.github)
      .filter(([name, value]) => name !== "token" && typeof value === "string")
      .map(([name, value]) => [`GITHUB_${name.toUpperCase()}`, value]);
    const shell = settings.shell ?? "";
    const flags = STRICT.includes(shell) ? ["-eo", "pipefail"] : shell.includes("{0}") ? ownFlags(shell) : ["-e"];
    const ended = spawnSync("bash", [...flags, join(this.folder, "script")], {
      cwd: this.inside(settings["working-directory"] ?? "."),
      env: {
        ...{ CI: "true", GITHUB_ACTIONS: "true", HOME: this.folder, PATH: this.path.join(":") },
        ...contexts.env,
        ...Object.fromEntries(github),
        ...files,
        ...{ RUNNER_OS: contexts.runner.os, RUNNER_TEMP: this.folder, FAILING_COMMAND: this.event.failing },
      },
      encoding: "utf8",
      timeout: 60_000,
    });
    for (const call of readFileSync("calls", "utf8").split("<end>\0").slice(0, -1)) {
      const [folder, input, ...words] = call.split("\0").slice(0, -1);
      const onCommit = this.checkouts.get(folder) ?? false;
      this.commands.push({ line: words.join(" "), on_commit: onCommit, actions: { ...this.actions } });
      if (words[0] === "docker") {
        this.docker.command(words.slice(1), input, (context) => this.hasSources(resolve(folder, context)));
      }
    }
    Object.assign(this.added, assignments(files.GITHUB_ENV));
    this.path.unshift(...readFileSync(files.GITHUB_PATH, "utf8").split("\n").filter(Boolean).reverse());
    if (ended.status !== 0) {
      throw new Error(`'${script.split("\n")[0]}' failed: ${ended.error?.code ?? ended.stderr.trim().slice(-300)}`);
    }
    return assignments(files.GITHUB_OUTPUT);
  }

  /** Few scripts ask git, so only those pay for a repository. */
  commitCheckouts(github) {
    const script =
      "[ -d .git ] || { git init -q && git add -A && git -c user.name=ci -c user.email=ci commit -qm Change; }";
    const tag = github.ref_type === "tag" ? ' && git tag -f "$0"' : "";
    for (const cwd of this.checkouts.keys()) spawnSync("bash", ["-c", script + tag, github.ref_name], { cwd });
  }

  fetch(ref) {
    if (!this.permissions.contents) throw new Error("the token may not read the repository");
    return [this.event.sha, ...this.event.refs].includes(ref);
  }

  hasSources(folder) {
    if (!existsSync(join(folder, "Dockerfile"))) throw new Error("there is no Dockerfile to build");
    return [...this.checkouts].some(([top, isCommit]) => isCommit && `${folder}/`.startsWith(`${top}/`));
  }

  inside(path) {
    return resolve(this.workspace, path);
  }
}

const ownFlags = (shell) =>
  shell
    .split(/\s+/)
    .slice(1)
    .filter((word) => word !== "{0}");

/** Reads `NAME=VALUE` lines, and `NAME<<END` blocks. */
function assignments(file) {
  const found = readFileSync(file, "utf8").matchAll(/^([\w-]+)(?:=(.*)|<<(.+)\n([\s\S]*?)\n\3)$/gm);
  return Object.fromEntries([...found].map((match) => [match[1], match[2] ?? match[4]]));
}
