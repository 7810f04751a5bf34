import { percent } from "../../lib/format.js";
import { html } from "../../lib/html.js";
import { card } from "../../ui/layout.js";
import { modelName } from "../../ui/status.js";
import { table } from "../../ui/table.js";
import { range } from "./leaderboard.js";

/** @import { HalfPass, Standing, Summary } from "../../data/types.js" */
/** @typedef {(level: number) => number} Scale */

const WIDTH = 340;
const HEIGHT = 200;
const TOP = 10;
const BOTTOM = 160;
const LEFT = 42;
const RIGHT = 334;
const MARGIN = 16;
const DIGIT_WIDTH = 8;

/** The leaderboard, a level to a column. @param {Summary} summary */
export function byLevel({ models, levels }) {
  if (levels.length === 0) return null;
  const columns = levels.map(({ level, models: scores }) => ({
    name: `Level ${level}`,
    kind: "figure",
    cell(/** @type {Standing} */ { model }) {
      const score = scores.find((each) => each.model === model);
      return html`${percent(score?.pass_rate)}
      ${typeof score?.pass_rate === "number" && html` <span class="muted small">${range(score)}</span>`}`;
    },
  }));
  const rows = table(models, ({ model }) => model, [
    { name: "Model", kind: "words", cell: ({ model, scripted }) => modelName(model, scripted) },
    ...columns,
  ]);
  return card("By level", rows, "Pass rate and 95% interval");
}

/** Pass rate against level. Each model has a panel of its own on the same scales. @param {Summary} summary */
export function halfPassLevels({ models, levels }) {
  if (levels.length < 2) return null;
  const numbers = levels.map(({ level }) => level);
  const [lowest, highest] = [Math.min(...numbers), Math.max(...numbers)];
  /** @type {Scale} */
  const x = (level) => LEFT + MARGIN + ((level - lowest) / (highest - lowest)) * (RIGHT - LEFT - 2 * MARGIN);
  const panels = models.map(
    ({ model, scripted, half_pass: half }) =>
      half &&
      html`<figure key=${model}>
        <figcaption>
          <span class="name">${modelName(model, scripted)}</span>
          <span><strong>${half.text}</strong> <span class="muted small">${half.interval_text}</span></span>
        </figcaption>
        <svg viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label="Pass rate of ${model} by level">
          ${axes(numbers, x)}${reach(half, x)}${levels.map((level) => point(level, model, x))}${fitted(half, x)}
        </svg>
      </figure>`,
  );
  return card(
    "Half-pass level",
    html`<div class="levels">${panels}</div>`,
    "The level at which a model passes half the time, where its curve crosses 50%. Bars are 95% intervals",
  );
}

/** @param {number} rate */
function y(rate) {
  return BOTTOM - rate * (BOTTOM - TOP);
}

/** A level's label is left out where it would touch the one before. @param {number[]} levels @param {Scale} x */
function axes(levels, x) {
  let free = 0;
  const labelled = levels.filter((level) => {
    if (x(level) < free) return false;
    free = x(level) + DIGIT_WIDTH * (String(level).length + 1);
    return true;
  });
  return html`
    ${[0, 0.5, 1].map(
      (rate) => html`<path class="rule" d="M${LEFT} ${y(rate)}H${RIGHT}" />
        <text x=${LEFT - 6} y=${y(rate) + 4} text-anchor="end">${percent(rate, 0)}</text>`,
    )}
    ${labelled.map((level) => html`<text x=${x(level)} y=${BOTTOM + 19} text-anchor="middle">${level}</text>`)}
    <text x=${(LEFT + RIGHT) / 2} y=${HEIGHT - 4} text-anchor="middle">Level</text>
  `;
}

/** The half-pass level's interval. An open end runs to the edge. @param {HalfPass} half @param {Scale} x */
function reach({ kind, ci95: [low = null, high = null] }, x) {
  if (kind === "not_falling" || kind === "too_few_levels") return null;
  return html`<path class="reach" d="M${low === null ? LEFT : x(low)} ${y(0.5)}H${high === null ? RIGHT : x(high)}" />`;
}

/** @param {Summary["levels"][number]} results @param {string} model @param {Scale} x */
function point({ level, models }, model, x) {
  const score = models.find((each) => each.model === model);
  if (typeof score?.pass_rate !== "number") return null;
  const [low = 0, high = 1] = score.ci95;
  return html`<g>
    <title>Level ${level}: ${percent(score.pass_rate)} (${range(score)})</title>
    <path class="spread" d="M${x(level)} ${y(low)}V${y(high)}" />
    <circle cx=${x(level)} cy=${y(score.pass_rate)} r="4.5" />
  </g>`;
}

/** @param {HalfPass} half @param {Scale} x */
function fitted({ curve, level }, x) {
  const points = curve.map(([at = 0, rate = 0]) => `${x(at)},${y(rate)}`).join(" ");
  return html`
    ${points && html`<polyline class="curve" points=${points} />`}
    ${level !== null && html`<path class="half" d="M${x(level)} ${y(0.5)}m0 -7l7 7l-7 7l-7 -7z" />`}
  `;
}
