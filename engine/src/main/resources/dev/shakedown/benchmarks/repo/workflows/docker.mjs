// Stands in for Docker on one runner: its command line, and its actions.

const split = (text) =>
  (text ?? "")
    .split(/[\n,]/)
    .map((item) => item.trim())
    .filter(Boolean);
const tagged = (name) => (/:[^/]*$/.test(name) ? name : `${name}:latest`);
const VALID = /^([a-z0-9.-]+(:\d+)?\/)?[a-z0-9][a-z0-9._/-]*:\w[\w.-]{0,127}$/;
const WITH_VALUE = `-t -f -o -u -p --tag --file --output --username --password --platform --label --target --build-arg
  --cache-from --cache-to --provenance --sbom --progress --network --secret --builder --annotation`.split(/\s+/);

export class Docker {
  /** Whether each image was built from the event's commit. */
  images = new Map();
  passwords = new Map();
  pushed = [];

  /** Throws where Docker would fail. */
  command(words, input, hasSources) {
    const options = [];
    const rest = [];
    for (const queue = [...words]; queue.length; ) {
      const word = queue.shift();
      if (!word.startsWith("-")) rest.push(word);
      else options.push(WITH_VALUE.includes(word) ? [word, queue.shift()] : word.split(/=(.*)/s));
    }
    const values = (...names) => options.filter(([name]) => names.includes(name)).map(([, value]) => value ?? "true");
    const [verb, first, second] = ["buildx", "image"].includes(rest[0]) ? rest.slice(1) : rest;
    if (verb === "login") this.login(first, values("-u", "--username")[0], values("-p", "--password")[0] ?? input);
    if (verb === "logout") this.passwords.delete(first ?? "docker.io");
    if (verb === "build") {
      if (first === undefined) throw new Error("docker build needs a context");
      const pushes = values("--push").includes("true") || /type=registry|push=true/.test(values("-o", "--output"));
      this.build(values("-t", "--tag"), hasSources(first), pushes);
    }
    if (verb === "pull") this.images.set(tagged(first), false);
    if (verb === "tag") this.add(second, this.find(first));
    if (verb === "push") {
      const all = [...this.images.keys()].filter((name) => name.startsWith(`${first}:`));
      for (const name of values("-a", "--all-tags").length && all.length ? all : [first]) this.push(name);
    }
  }

  /** Returns the action's outputs. */
  action(name, inputs, github, hasSources) {
    if (name === "docker/login-action") this.login(inputs.registry, inputs.username, inputs.password);
    if (name === "docker/build-push-action") {
      const pushes = /^true$/i.test(inputs.push) || /type=registry|push=true/.test(inputs.outputs);
      this.build(split(inputs.tags), hasSources(inputs.context || null), pushes);
    }
    return name === "docker/metadata-action" ? metadata(inputs, github) : {};
  }

  login(registry, user, password) {
    if (!user || !password?.trim()) throw new Error("signing in needs a user and a password");
    this.passwords.set((registry || "docker.io").replace(/^https:\/\/|\/$/g, ""), password.trim());
  }

  build(names, fromCommit, pushes) {
    for (const name of names) this.add(name, fromCommit);
    if (pushes) for (const name of names) this.push(name);
  }

  add(name, fromCommit) {
    if (!VALID.test(tagged(name))) throw new Error(`'${name}' is not the name of an image`);
    this.images.set(tagged(name), fromCommit);
  }

  find(name) {
    if (!this.images.has(tagged(name))) throw new Error(`there is no image ${name}`);
    return this.images.get(tagged(name));
  }

  push(name) {
    const password = this.passwords.get(/^([^/]*[.:][^/]*)\//.exec(name)?.[1] ?? "docker.io") ?? "";
    this.pushed.push({ image: tagged(name), from_commit: this.find(name), password });
  }
}

/** The rules `ref`, `raw`, `semver`, `match` and `sha`. */
function metadata(inputs, github) {
  const pairs = (text) => Object.fromEntries(split(text).map((pair) => pair.split(/=(.*)/s)));
  const tag = github.ref_type === "tag" ? github.ref_name : "";
  const kind = tag ? "tag" : github.event_name === "pull_request" ? "pr" : "branch";
  const [, version, major, minor, patch] = /^v?((\d+)\.(\d+)\.(\d+)(?:-[\w.-]+)?)$/.exec(tag) ?? [];
  const known = { tag, raw: tag, version, major, minor, patch, is_default_branch: github.ref === "refs/heads/main" };
  const fill = (text) => (text ?? "").replace(/{{\s*(\w+)\s*}}/g, (_, name) => known[name] ?? "");
  const flavor = pairs(inputs.flavor);
  let latest = flavor.latest === "true";
  const versions = (inputs.tags?.trim() || `type=ref,event=${kind}`).split("\n").flatMap((line) => {
    const rule = { type: "raw", value: line.includes("=") ? "" : line.trim(), ...pairs(line) };
    const value = {
      ref: () => rule.event === kind && (kind === "pr" ? `pr-${github.event.number}` : github.ref_name),
      raw: () => fill(rule.value),
      semver: () => version && fill(rule.pattern),
      match: () => tag && new RegExp(rule.pattern).exec(tag)?.[rule.group ?? 0],
      sha: () => `sha-${github.sha.slice(0, 7)}`,
    }[rule.type]?.();
    if (!value || fill(rule.enable) === "false") return [];
    latest ||= Boolean(tag) && !["raw", "sha"].includes(rule.type) && flavor.latest !== "false";
    const whole = `${rule.prefix ?? flavor.prefix ?? ""}${value}${rule.suffix ?? flavor.suffix ?? ""}`;
    return [whole.replace(/[^\w.-]+/g, "-")];
  });
  const all = [...versions, ...(latest ? ["latest"] : [])];
  const names = split(inputs.images).flatMap((image) => all.map((each) => `${image.toLowerCase()}:${each}`));
  return { version: versions[0] ?? "", tags: names.join("\n"), labels: "" };
}
