import { ended, spentOn, trialsLink } from "../../data/sweep.js";
import { compact, count, duration, money, NONE, number, percent } from "../../lib/format.js";
import { html } from "../../lib/html.js";
import { icon } from "../../ui/icon.js";
import { stat } from "../../ui/stat.js";
import { COUNTED, mark, outcomeBar, shareBar } from "../../ui/status.js";

/** @import { Activity, Sweep } from "../../data/types.js" */

/** @type {Record<Activity["waiting"][number]["kind"], string>} */
const WAITS = { rate_limit: "Rate limit", pool: "Pool", budget: "Budget", database: "Database" };

/** Trials, time and money. @param {Sweep} sweep */
export function progress(sweep) {
  return html`<div class="stats">${trials(sweep)}${time(sweep)}${spend(sweep)}</div>`;
}

/**
 * What holds a sweep back right now.
 * @param {Sweep} sweep
 * @param {Activity} activity
 */
export function waiting(sweep, activity) {
  const idle = activity.stopping
    ? "Calls that were already sent, and cleanup"
    : sweep.status === "paused"
      ? `You to resume it${activity.running > 0 ? ". The trials under way send no new call" : ""}`
      : "No rate limit, pool or budget";
  return html`<div class="waiting">
    <h2>${icon("clock")}Waiting for</h2>
    <ul ref=${(/** @type {HTMLElement | null} */ list) => list && keepHeight(list)}>
      ${activity.waiting.map(
        (wait) => html`<li key="${wait.kind} ${wait.name}">
          <strong>${WAITS[wait.kind]}${wait.name && `: ${wait.name}`}</strong>${" "}
          <span class="muted">${wait.detail}${wait.count > 0 && ` · ${number(wait.count)} waiting`}</span>
        </li>`,
      )}
      ${activity.waiting.length === 0 && html`<li class="muted">${idle}</li>`}
    </ul>
  </div>`;
}

/** Waits come and go several times a second, and the page below must not jump. @param {HTMLElement} list */
function keepHeight(list) {
  list.style.minHeight = `${list.getBoundingClientRect().height}px`;
}

/** @param {Sweep} sweep */
function trials(sweep) {
  const done = ended(sweep.counts);
  const legend = COUNTED.filter(([field]) => sweep.counts[field] > 0).map(
    ([field, status]) =>
      html`<a key=${field} href=${trialsLink(sweep.id, { status })}>
        ${mark(status)}${number(sweep.counts[field])} ${sweep.counts[field] === 1 ? status : field}
      </a>`,
  );
  return stat({
    name: "Trials",
    value: number(done),
    unit: `of ${number(sweep.trials)} · ${percent(done / Math.max(1, sweep.trials), 0)}`,
    bar: outcomeBar(sweep.counts, sweep.trials),
    note: html`<div class="legend">${legend}</div>`,
  });
}

/** @param {Sweep} sweep */
function time({ activity, status, created_at, ended_at }) {
  if (!activity) {
    const took = ended_at ? Date.parse(ended_at) - Date.parse(created_at) : null;
    return stat({
      name: "Time",
      value: duration(took),
      note: took === null ? "It has not ended" : "From start to end",
    });
  }
  const left =
    status === "running" && activity.seconds_left !== null ? duration(Math.ceil(activity.seconds_left) * 1000) : NONE;
  const pace = `${count(activity.running, "trial")} under way · ${compact(activity.trials_per_second * 60)} a minute`;
  return stat({ name: "Time left", value: left, note: pace });
}

/** @param {Sweep} sweep */
function spend(sweep) {
  const budget = sweep.settings.budget_usd;
  const share = budget === null ? 0 : sweep.spent_usd / budget;
  const notes = [
    budget === null ? "No budget" : `${percent(share, 0)} of the budget`,
    sweep.unpriced && "some replies have no price",
    sweep.activity && sweep.activity.running > 0 && sweep.spent_usd > 0 && "calls under way count at their most",
  ];
  return stat({
    name: "Spent",
    value: spentOn(sweep),
    unit: budget === null ? "" : `of ${money(budget)}`,
    bar: budget !== null && shareBar(share, share >= 0.9 ? "warn" : "busy"),
    note: notes.filter(Boolean).join("; "),
  });
}
