import { label } from "../../lib/format.js";
import { html } from "../../lib/html.js";
import { notice } from "../../ui/states.js";
import { benchmarkTable } from "./benchmark-table.js";
import { leaderboard } from "./leaderboard.js";
import { byLevel, halfPassLevels } from "./levels.js";
import { plots } from "./plots.js";
import { progress, waiting } from "./progress.js";
import { latest, underWay } from "./recent.js";
import { bySuite } from "./suites.js";

/** @import { Event, Sweep } from "../../data/types.js" */

/** @param {Sweep} sweep @param {Event} parts */
export function overview(sweep, { summary, timeline, recent = [] }) {
  return html`
    ${!sweep.activity && sweep.stop_reason && notice("warn", `${label(sweep.status)}: ${sweep.stop_reason}`)}
    <section class="card" aria-label="Progress">
      ${progress(sweep)}${sweep.activity && waiting(sweep, sweep.activity)}
    </section>
    ${summary && [leaderboard(sweep, summary.models), halfPassLevels(summary), byLevel(summary)]}
    ${summary && [summary.tables.map(benchmarkTable), bySuite(sweep, summary)]}
    ${timeline && plots(timeline, sweep.activity !== null)}
    <div class="halves">${sweep.activity && underWay(sweep, sweep.activity)}${latest(sweep, recent)}</div>
  `;
}
