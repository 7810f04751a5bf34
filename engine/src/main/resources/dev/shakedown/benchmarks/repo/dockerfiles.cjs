// Reads {path: text} from standard input. Prints the linter's errors and exits 1, or prints each file's stages as JSON.
const { posix } = require("node:path");
const modules = process.argv[1];
const { validate, ValidationCode } = require(`${modules}/dockerfile-utils`);
const { DockerfileParser } = require(`${modules}/dockerfile-ast`);

const ERROR = 1;

/**
 * @typedef {{keyword: string, flags: Record<string, string[]>, arguments: string[], exec: boolean, text: string}} Step
 * @typedef {{user: string, workdir: string}} Context
 * @typedef {{name: string, image: string, instructions: (Step & Context)[]} & Context} Stage
 */

/**
 * The linter wants `./` after several sources, but BuildKit takes `.` as well.
 * @param {{code?: number, range: Record<'start' | 'end', {line: number, character: number}>}} found
 * @param {string} text
 * @returns {boolean}
 */
function isCopyToDot({ code, range: { start, end } }, text) {
  return (
    code === ValidationCode.INVALID_DESTINATION &&
    text.split("\n")[start.line].slice(start.character, end.character) === "."
  );
}

/**
 * @param {string} path
 * @param {string} text
 * @returns {string[]}
 */
function errorsIn(path, text) {
  try {
    // A comment can tell the linter to look away.
    return validate(text.replaceAll("dockerfile-utils:", ""))
      .filter((found) => found.severity === ERROR)
      .filter((found) => !isCopyToDot(found, text))
      .map((found) => `${path}:${found.range.start.line + 1}: ${found.message}`);
  } catch (failure) {
    return [`${path}: cannot be parsed: ${failure}`];
  }
}

/**
 * @param {import('dockerfile-ast').Instruction} instruction
 * @returns {Step}
 */
function describe(instruction) {
  const flags = Object.create(null);
  for (const flag of instruction.getFlags?.() ?? []) {
    flags[flag.getName()] ??= [];
    flags[flag.getName()].push(flag.getValue() ?? "");
  }
  const exec = Boolean(instruction.getOpeningBracket?.() && instruction.getClosingBracket());
  const words = exec
    ? instruction.getJSONStrings().map((word) => word.getValue().slice(1, -1))
    : instruction.getExpandedArguments().map((word) => word.getValue().replaceAll('"', ""));
  const text = instruction
    .getTextContent()
    .replace(/^\s*#.*\n/gm, "")
    .replace(/\s*\\\r?\n\s*/g, " ");
  return { keyword: instruction.getKeyword(), flags, arguments: words, exec, text };
}

/**
 * A stage that is built on an earlier one starts with that one's image and instructions. Each instruction has the user
 * and the folder that it runs with, and a stage those that it ends with.
 * @param {string} text
 * @returns {{stages: Stage[], final: Stage | undefined}}
 */
function outline(text) {
  /** @type {Stage[]} */
  const stages = [];
  for (const instruction of DockerfileParser.parse(text).getInstructions()) {
    const step = describe(instruction);
    const stage = stages.at(-1);
    if (step.keyword === "FROM") {
      const [image] = step.arguments;
      const parent = stages.find((earlier) => earlier.name === image.toLowerCase());
      const name = instruction.getBuildStage()?.toLowerCase() ?? String(stages.length);
      stages.push({
        image,
        user: "root",
        workdir: "/",
        ...parent,
        name,
        instructions: [...(parent?.instructions ?? [])],
      });
    } else if (stage) {
      stage.instructions.push({ ...step, user: stage.user, workdir: stage.workdir });
      const [argument = ""] = step.arguments;
      if (step.keyword === "USER") stage.user = argument.split(":")[0].replace(/^0$/, "root");
      if (step.keyword === "WORKDIR") stage.workdir = posix.resolve(stage.workdir, argument);
    }
  }
  return { stages, final: stages.at(-1) };
}

const files = Object.entries(JSON.parse(require("node:fs").readFileSync(0, "utf8")));
const errors = files.flatMap(([path, text]) => errorsIn(path, text));
if (errors.length > 0) {
  console.error(errors.join("\n"));
  process.exitCode = 1;
} else {
  console.log(JSON.stringify(Object.fromEntries(files.map(([path, text]) => [path, outline(text)]))));
}
