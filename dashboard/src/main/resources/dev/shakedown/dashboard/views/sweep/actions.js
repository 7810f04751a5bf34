import { h } from "preact";
import { useState } from "preact/hooks";
import { post, url } from "../../data/api.js";
import { useAction } from "../../data/loaded.js";
import { ended, spentOn } from "../../data/sweep.js";
import { count } from "../../lib/format.js";
import { html } from "../../lib/html.js";
import { link } from "../../lib/router.js";
import { Dialog } from "../../ui/dialog.js";
import { field, numberIn } from "../../ui/fields.js";
import { icon } from "../../ui/icon.js";
import { notice } from "../../ui/states.js";

/** @import { Sweep } from "../../data/types.js" */

const DOWNLOADS = /** @type {const} */ ([
  ["html", "Report, HTML"],
  ["markdown", "Report, Markdown"],
  ["json", "Report, JSON"],
  ["csv", "Report, CSV"],
  ["junit", "Report, JUnit XML"],
  ["trials", "Every trial, JSON Lines"],
]);

/**
 * What the service says can be done to a sweep now. The websocket then shows the effect.
 * @param {{sweep: Sweep}} props
 */
export function Actions({ sweep }) {
  const { run, busy, problem } = useAction();
  const [asking, ask] = useState("");
  const path = { sweep: sweep.id };
  const close = () => ask("");
  /** @param {string} name @param {import("../../ui/icon.js").IconName} shape @param {() => void} action */
  const button = (name, shape, action) =>
    html`<button type="button" class="button" aria-disabled=${busy} onClick=${action}>${icon(shape)}${name}</button>`;

  // Pause and Resume share a place, so that the focus stays when one becomes the other.
  const toggle = sweep.actions.includes("resume")
    ? button("Resume", "play", () => (sweep.activity ? run(post("/sweeps/{sweep}/resume", path)) : ask("resume")))
    : sweep.actions.includes("pause") && button("Pause", "pause", () => run(post("/sweeps/{sweep}/pause", path)));
  return html`
    <div class="row actions">
      ${toggle}
      ${sweep.actions.includes("cancel") && button("Cancel", "stop", () => ask("cancel"))}
      ${sweep.activity?.stopping && button("Stop now", "stop", () => ask("force"))}
      <a class="button" href=${link(["compare"], { baseline_sweep: sweep.id })}>${icon("swap")}Compare</a>
      <button type="button" class="button menu-button" popovertarget="downloads">${icon("download")}Download</button>
      <nav id="downloads" class="menu" popover="auto" aria-label="Downloads">
        ${DOWNLOADS.map(([format, name]) => {
          return html`<a download="" href=${url("/sweeps/{sweep}/report", { ...path, format })}>${name}</a>`;
        })}
      </nav>
    </div>
    ${problem && notice("bad", problem.message)}
    ${
      asking === "cancel" &&
      h(Dialog, {
        title: "Cancel this sweep?",
        body: html`<p class="muted">No new call is sent, and those already sent are awaited. Its results stay, and you can resume it later.</p>`,
        yes: "Cancel the sweep",
        agree: () => run(post("/sweeps/{sweep}/cancel", path)),
        close,
      })
    }
    ${
      asking === "force" &&
      h(Dialog, {
        title: "Stop without waiting?",
        body: html`<p class="muted">The calls that were sent are dropped. The provider may charge for them, and a resume sends them again.</p>`,
        yes: "Drop the calls",
        agree: () => run(post("/sweeps/{sweep}/cancel", path, { force: true })),
        close,
      })
    }
    ${
      asking === "resume" &&
      h(Dialog, {
        title: "Resume this sweep?",
        body: resumeFields(sweep),
        yes: "Resume the sweep",
        agree: (values) =>
          run(
            post("/sweeps/{sweep}/resume", path, {
              retry_errors: values.has("retry"),
              budget_usd: numberIn(values, "budget"),
            }),
          ),
        close,
      })
    }
  `;
}

/** @param {Sweep} sweep */
function resumeFields(sweep) {
  const left = sweep.trials - ended(sweep.counts);
  const budget = sweep.settings.budget_usd;
  return html`
    <p class="muted">${count(left, "trial")} left to run. No graded trial runs again.</p>
    ${
      sweep.counts.errors > 0 &&
      html`<label class="row">
        <input type="checkbox" name="retry" defaultChecked=${left === 0} />Retry ${count(sweep.counts.errors, "error")}
      </label>`
    }
    ${
      budget !== null &&
      field(
        "Budget in USD",
        { name: "budget", type: "number", min: 0.000001, step: "any", defaultValue: String(budget) },
        `A total. Spent so far: ${spentOn(sweep)}.`,
      )
    }
  `;
}
