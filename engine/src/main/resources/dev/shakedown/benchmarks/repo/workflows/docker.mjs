// Stands in for Docker on one runner: its command line, and its actions.

/**
 * @import { Contexts, Texts } from "./syntax.mjs"
 *
 * @typedef {{from_commit: boolean, platforms: string[], target: string}} Image
 * @typedef {Image & {image: string, password: string}} Push
 * @typedef {(context: string, file: string) => boolean} SourceTest whether a build is of the event's commit; it throws
 *     if there is nothing to build
 */

/** @param {string | undefined} text */
const split = (text) =>
  (text ?? "")
    .split(/[\n,]/)
    .map((item) => item.trim())
    .filter(Boolean);
/** @param {string} name */
const tagged = (name) => (/:[^/]*$/.test(name) ? name : `${name}:latest`);
/** @param {string | undefined} input */
const isTrue = (input) => input?.toLowerCase() === "true";
const VALID = /^([a-z0-9.-]+(:\d+)?\/)?[a-z0-9][a-z0-9._/-]*:\w[\w.-]{0,127}$/;
const WITH_VALUE = `-t -f -o -u -p --tag --file --output --username --password --platform --label --target --build-arg
  --cache-from --cache-to --provenance --sbom --progress --network --secret --builder --annotation`.split(/\s+/);

export class Docker {
  /**
   * Those that the runner has, by name.
   * @type {Map<string, Image>}
   */
  images = new Map();
  /**
   * By registry.
   * @type {Map<string, string>}
   */
  passwords = new Map();
  /** @type {Push[]} */
  pushed = [];
  /** Whether Buildx builds in a container of its own, from which an image must be loaded or pushed. */
  separateBuilder = false;

  /**
   * Throws where Docker would fail.
   * @param {string[]} words
   * @param {string} input
   * @param {SourceTest} hasSources
   */
  command(words, input, hasSources) {
    /** @type {string[][]} */
    const options = [];
    const rest = [];
    for (const queue = [...words]; queue.length; ) {
      const word = queue.shift() ?? "";
      if (!word.startsWith("-")) rest.push(word);
      else options.push(WITH_VALUE.includes(word) ? [word, queue.shift() ?? ""] : word.split(/=(.*)/s));
    }
    /** @param {string[]} names */
    const values = (...names) =>
      options.filter(([name]) => names.includes(name ?? "")).map(([, value]) => value ?? "true");
    const [verb, first = "", second = ""] = ["buildx", "image"].includes(rest[0] ?? "") ? rest.slice(1) : rest;
    if (values("--help", "--check").length) return;
    if (rest[0] === "buildx" && (verb === "use" || values("--use").length)) this.separateBuilder = true;
    if (verb === "login") this.login(first, values("-u", "--username")[0], values("-p", "--password")[0] ?? input);
    if (verb === "logout") this.passwords.delete(first || "docker.io");
    if (verb === "build") {
      if (!first) throw new Error("docker build needs a context");
      const output = values("-o", "--output").join();
      const image = {
        from_commit: hasSources(first, values("-f", "--file")[0] ?? ""),
        platforms: split(values("--platform").join()),
        target: values("--target")[0] ?? "",
      };
      const loads = rest[0] !== "buildx" || values("--load").includes("true");
      this.build(values("-t", "--tag"), image, output, values("--push").includes("true"), loads);
    }
    if (verb === "pull") this.images.set(tagged(first), { from_commit: false, platforms: [], target: "" });
    if (verb === "tag") this.add(second, this.find(first));
    if (verb === "push") {
      const all = [...this.images.keys()].filter((name) => name.startsWith(`${first}:`));
      for (const name of values("-a", "--all-tags").length && all.length ? all : [first]) this.push(name);
    }
  }

  /**
   * Returns the action's outputs.
   * @param {string} name
   * @param {Texts} inputs
   * @param {Contexts} github
   * @param {SourceTest} hasSources
   * @returns {Texts}
   */
  action(name, inputs, github, hasSources) {
    if (name === "docker/login-action") this.login(inputs.registry, inputs.username, inputs.password);
    if (name === "docker/build-push-action") {
      const image = {
        from_commit: hasSources(inputs.context ?? "", inputs.file ?? ""),
        platforms: split(inputs.platforms),
        target: inputs.target ?? "",
      };
      this.build(split(inputs.tags), image, inputs.outputs ?? "", isTrue(inputs.push), isTrue(inputs.load));
    }
    if (name === "docker/setup-buildx-action") this.separateBuilder = inputs.driver !== "docker";
    return name === "docker/metadata-action" ? metadata(inputs, github) : {};
  }

  /**
   * @param {string | undefined} registry
   * @param {string | undefined} user
   * @param {string | undefined} password
   */
  login(registry, user, password) {
    if (!user || !password?.trim()) throw new Error("signing in needs a user and a password");
    this.passwords.set((registry || "docker.io").replace(/^https:\/\/|\/$/g, ""), password.trim());
  }

  /**
   * @param {string[]} names
   * @param {Image} image
   * @param {string} output
   * @param {boolean} pushes
   * @param {boolean} loads
   */
  build(names, image, output, pushes, loads) {
    const before = new Map(this.images);
    for (const name of names) this.add(name, image);
    if (pushes || /type=registry|push=true/.test(output)) for (const name of names) this.push(name);
    if (this.separateBuilder && !loads && !output.includes("type=docker")) this.images = before;
  }

  /**
   * @param {string} name
   * @param {Image} image
   */
  add(name, image) {
    if (!VALID.test(tagged(name))) throw new Error(`'${name}' is not the name of an image`);
    this.images.set(tagged(name), image);
  }

  /** @param {string} name */
  find(name) {
    const image = this.images.get(tagged(name));
    if (!image) throw new Error(`there is no image ${name}`);
    return image;
  }

  /** @param {string} name */
  push(name) {
    const password = this.passwords.get(/^([^/]*[.:][^/]*)\//.exec(name)?.[1] ?? "docker.io") ?? "";
    this.pushed.push({ ...this.find(name), image: tagged(name), password });
  }
}

/**
 * The rules `ref`, `raw`, `semver`, `match` and `sha`.
 * @param {Texts} inputs
 * @param {Contexts} github
 */
function metadata(inputs, github) {
  /** @type {(text: string | undefined) => Texts} */
  const pairs = (text) => Object.fromEntries(split(text).map((pair) => pair.split(/=(.*)/s)));
  const tag = github.ref_type === "tag" ? github.ref_name : "";
  const kind = tag ? "tag" : github.event_name === "pull_request" ? "pr" : "branch";
  const [, version, major, minor, patch] = /^v?((\d+)\.(\d+)\.(\d+)(?:-[\w.-]+)?)$/.exec(tag) ?? [];
  /** @type {Record<string, any>} */
  const known = { tag, raw: tag, version, major, minor, patch, is_default_branch: github.ref === "refs/heads/main" };
  /** @param {string | undefined} text */
  const fill = (text) => (text ?? "").replace(/{{\s*(\w+)\s*}}/g, (_, name) => known[name] ?? "");
  const flavor = pairs(inputs.flavor);
  let latest = flavor.latest === "true";
  const versions = (inputs.tags?.trim() || `type=ref,event=${kind}`).split("\n").flatMap((line) => {
    /** @type {Texts & {type: string}} */
    const rule = { type: "raw", value: line.includes("=") ? "" : line.trim(), ...pairs(line) };
    /** @type {Record<string, () => string | false | undefined>} */
    const rules = {
      ref: () => rule.event === kind && (kind === "pr" ? `pr-${github.event.number}` : github.ref_name),
      raw: () => fill(rule.value),
      semver: () => version && fill(rule.pattern),
      match: () => tag && new RegExp(rule.pattern ?? "").exec(tag)?.[Number(rule.group ?? 0)],
      sha: () => `sha-${github.sha.slice(0, 7)}`,
    };
    const value = rules[rule.type]?.();
    if (!value || fill(rule.enable) === "false") return [];
    latest ||= Boolean(tag) && !["raw", "sha"].includes(rule.type) && flavor.latest !== "false";
    const whole = `${rule.prefix ?? flavor.prefix ?? ""}${value}${rule.suffix ?? flavor.suffix ?? ""}`;
    return [whole.replace(/[^\w.-]+/g, "-")];
  });
  const all = [...versions, ...(latest ? ["latest"] : [])];
  const names = split(inputs.images).flatMap((image) => all.map((each) => `${image.toLowerCase()}:${each}`));
  return { version: versions[0] ?? "", tags: names.join("\n"), labels: "" };
}
