// Takes the calls that scripts make to stand-in programs. A thread of the runner records and answers them over the
// loopback, so a script can neither take a call back nor have one recorded without getting its result.
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import {
  isMainThread,
  MessageChannel,
  parentPort,
  receiveMessageOnPort,
  Worker,
  workerData,
} from "node:worker_threads";

/**
 * @typedef {object} Call
 * @property {string} folder where it was made
 * @property {string} input what was piped in for `--password-stdin`
 * @property {string[]} words
 * @property {string[]} intact the checkouts whose files were still the commit's
 *
 * @typedef {{failing: string, checkouts: string[]}} Step
 */

const END = "<end>\0";
const REPOSITORY = new Map(
  readdirSync("repository", { recursive: true, encoding: "utf8" })
    .filter((path) => statSync(join("repository", path)).isFile())
    .map((path) => [path, readFileSync(join("repository", path))]),
);

/** @param {number} port */
const standIn = (port) => `#!/usr/bin/env bash
input=
case " $* " in *" --password-stdin "*) input=$(cat) ;; esac
exec 3<>/dev/tcp/127.0.0.1/${port} || exit 125
printf '%s\\0' "$PWD" "$input" "\${0##*/}" "$@" '<end>' >&3
read -r status <&3
exit "\${status:-125}"
`;

/**
 * Whether a folder has each of the commit's files unchanged. New files do not count, unless they hide others from Docker.
 * @param {string} folder
 */
export function isIntact(folder) {
  try {
    return (
      [...REPOSITORY].every(([path, content]) => content.equals(readFileSync(join(folder, path)))) &&
      (REPOSITORY.has(".dockerignore") || !existsSync(join(folder, ".dockerignore")))
    );
  } catch {
    return false;
  }
}

export class StandIns {
  /** @param {string[]} programs */
  static async start(programs) {
    const { port1, port2 } = new MessageChannel();
    const worker = new Worker(new URL(import.meta.url), { workerData: port2, transferList: [port2] });
    const [port] = await once(worker, "message");
    worker.unref();
    return new StandIns([...new Set(["docker", ...programs])], standIn(port), port1);
  }

  /**
   * @param {string[]} programs
   * @param {string} script what each of them is
   * @param {import("node:worker_threads").MessagePort} channel to the thread that answers
   */
  constructor(programs, script, channel) {
    this.programs = programs;
    this.script = script;
    this.channel = channel;
  }

  /**
   * Puts the programs into `bin` anew, since an earlier script may have replaced them.
   * @param {Step} step
   */
  begin(step) {
    rmSync("bin", { recursive: true, force: true });
    mkdirSync("bin");
    for (const name of this.programs) writeFileSync(`bin/${name}`, this.script, { mode: 0o755 });
    this.channel.postMessage(step);
  }

  /** @returns {Generator<Call>} those that were answered since it was last asked */
  *calls() {
    for (let next = receiveMessageOnPort(this.channel); next; next = receiveMessageOnPort(this.channel)) {
      yield next.message;
    }
  }
}

/** @param {import("node:worker_threads").MessagePort} channel */
function answerCalls(channel) {
  /** @type {Step} */
  let step = { failing: "", checkouts: [] };
  return createServer((socket) => {
    let text = "";
    socket.setEncoding("utf8");
    socket.on("error", () => socket.destroy());
    socket.on("data", (part) => {
      text += part;
      if (!text.endsWith(END)) return;
      for (let next = receiveMessageOnPort(channel); next; next = receiveMessageOnPort(channel)) step = next.message;
      const [folder = "", input = "", ...words] = text.split("\0").slice(0, -2);
      channel.postMessage({ folder, input, words, intact: step.checkouts.filter(isIntact) });
      socket.end(step.failing && `${words.join(" ")} `.startsWith(`${step.failing} `) ? "1\n" : "0\n");
    });
  });
}

if (!isMainThread) {
  const server = answerCalls(workerData);
  await once(server.listen(0, "127.0.0.1"), "listening");
  parentPort?.postMessage(/** @type {import("node:net").AddressInfo} */ (server.address()).port);
}
