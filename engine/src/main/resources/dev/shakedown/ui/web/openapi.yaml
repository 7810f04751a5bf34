openapi: 3.1.0
info:
  title: Shakedown
  version: '1'
  description: Starts, steers and reads sweeps. Amounts are in USD. Fields are only ever added.
  license: {name: MIT, identifier: MIT}
servers: [{url: /api/v1}]
security: [{}, {bearer: []}, {session: []}]

paths:
  /openapi.json:
    get:
      operationId: getOpenApi
      summary: This document.
      responses:
        '200': {description: The document., content: {application/json: {schema: {type: object}}}}
        default: {$ref: '#/components/responses/Problem'}
  /session:
    post:
      operationId: signIn
      summary: Trade the token for a cookie, which a browser then sends with every call and on the websocket.
      security: []
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/SignIn'}}}}
      responses:
        '204': {description: 'The cookie is set, or the service has no token.'}
        default: {$ref: '#/components/responses/Problem'}
    delete:
      operationId: signOut
      summary: Drop the cookie.
      security: []
      responses:
        '204': {description: The cookie is dropped.}
        default: {$ref: '#/components/responses/Problem'}
  /suites:
    get:
      operationId: listSuites
      summary: The suites that can be started here.
      parameters: [{$ref: '#/components/parameters/q'}, {$ref: '#/components/parameters/limit'}, {$ref: '#/components/parameters/cursor'}]
      responses:
        '200': {description: The suite page., content: {application/json: {schema: {$ref: '#/components/schemas/SuitePage'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /suites/{suite}/tasks:
    get:
      operationId: listTasks
      summary: A suite's tasks.
      parameters: [{name: suite, in: path, required: true, schema: {type: string}}, {$ref: '#/components/parameters/q'}, {$ref: '#/components/parameters/limit'}, {$ref: '#/components/parameters/cursor'}]
      responses:
        '200': {description: The task page., content: {application/json: {schema: {$ref: '#/components/schemas/TaskPage'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /suites/{suite}/history:
    get:
      operationId: getHistory
      summary: How each model has done on a suite over its sweeps. The suite need not be on offer.
      parameters:
        - {name: suite, in: path, required: true, schema: {type: string}}
        - {name: model, in: query, description: Only the model of this name., schema: {type: string}}
        - {name: file, in: query, description: 'Of several question files with that name, the path of one; by default the one that ran last.', schema: {type: string}}
        - {name: last, in: query, description: Only so many of the newest sweeps., schema: {type: integer, minimum: 1, maximum: 500, default: 20}}
      responses:
        '200': {description: The history., content: {application/json: {schema: {$ref: '#/components/schemas/History'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /models:
    get:
      operationId: listModels
      summary: The models that can be started here.
      parameters: [{$ref: '#/components/parameters/q'}, {$ref: '#/components/parameters/limit'}, {$ref: '#/components/parameters/cursor'}]
      responses:
        '200': {description: The model page., content: {application/json: {schema: {$ref: '#/components/schemas/ModelPage'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /estimates:
    post:
      operationId: estimateSweep
      summary: The size and likely cost of a sweep. Nothing is started.
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/SweepRequest'}}}}
      responses:
        '200': {description: The estimate., content: {application/json: {schema: {$ref: '#/components/schemas/Estimate'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /sweeps:
    get:
      operationId: listSweeps
      summary: Sweeps, the newest first.
      parameters:
        - {name: status, in: query, schema: {$ref: '#/components/schemas/SweepStatus'}}
        - {name: model, in: query, description: Only sweeps with a model of this name., schema: {type: string}}
        - {$ref: '#/components/parameters/q'}
        - {$ref: '#/components/parameters/limit'}
        - {$ref: '#/components/parameters/cursor'}
      responses:
        '200': {description: The sweep page., content: {application/json: {schema: {$ref: '#/components/schemas/SweepPage'}}}}
        default: {$ref: '#/components/responses/Problem'}
    post:
      operationId: startSweep
      summary: Start a sweep. It answers once the tools are ready and the sweep is stored.
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/SweepRequest'}}}}
      responses:
        '201': {description: The sweep., content: {application/json: {schema: {$ref: '#/components/schemas/Sweep'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /sweeps/{sweep}:
    get:
      operationId: getSweep
      summary: A sweep, its progress and what it is doing now.
      parameters: [{$ref: '#/components/parameters/sweep'}]
      responses:
        '200': {description: The sweep., content: {application/json: {schema: {$ref: '#/components/schemas/Sweep'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /sweeps/{sweep}/pause:
    post:
      operationId: pauseSweep
      summary: Start no trial and send no call until it is resumed. 409 unless it is running or paused.
      parameters: [{$ref: '#/components/parameters/sweep'}]
      responses:
        '200': {description: The sweep., content: {application/json: {schema: {$ref: '#/components/schemas/Sweep'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /sweeps/{sweep}/resume:
    post:
      operationId: resumeSweep
      summary: Go on. The service takes over a sweep that no process holds. 409 if it is finished, or still stopping.
      parameters: [{$ref: '#/components/parameters/sweep'}]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/ResumeRequest'}}}}
      responses:
        '200': {description: The sweep., content: {application/json: {schema: {$ref: '#/components/schemas/Sweep'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /sweeps/{sweep}/cancel:
    post:
      operationId: cancelSweep
      summary: Stop as Ctrl-C does. Its results stay, and it can be resumed. 409 if it has ended by itself.
      parameters: [{$ref: '#/components/parameters/sweep'}]
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/CancelRequest'}}}}
      responses:
        '200': {description: The sweep., content: {application/json: {schema: {$ref: '#/components/schemas/Sweep'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /sweeps/{sweep}/summary:
    get:
      operationId: getSummary
      summary: The leaderboard.
      parameters: [{$ref: '#/components/parameters/sweep'}]
      responses:
        '200': {description: The summary., content: {application/json: {schema: {$ref: '#/components/schemas/Summary'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /sweeps/{sweep}/timeline:
    get:
      operationId: getTimeline
      summary: Throughput, latency and cost over time.
      parameters: [{$ref: '#/components/parameters/sweep'}]
      responses:
        '200': {description: The timeline., content: {application/json: {schema: {$ref: '#/components/schemas/Timeline'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /sweeps/{sweep}/grid:
    get:
      operationId: getGrid
      summary: Results by task and model, a page of tasks at a time.
      parameters: [{$ref: '#/components/parameters/sweep'}, {$ref: '#/components/parameters/q'}, {$ref: '#/components/parameters/limit'}, {$ref: '#/components/parameters/cursor'}]
      responses:
        '200': {description: The grid., content: {application/json: {schema: {$ref: '#/components/schemas/Grid'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /sweeps/{sweep}/failures:
    get:
      operationId: getFailures
      summary: Like failures in groups, the largest first.
      parameters: [{$ref: '#/components/parameters/sweep'}]
      responses:
        '200': {description: The failures., content: {application/json: {schema: {$ref: '#/components/schemas/Failures'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /sweeps/{sweep}/report:
    get:
      operationId: getReport
      summary: What `shakedown report` prints, or with `trials` what `shakedown export` writes, as a download.
      parameters:
        - {$ref: '#/components/parameters/sweep'}
        - {name: format, in: query, schema: {type: string, enum: [json, table, markdown, html, csv, junit, trials], default: json}}
        - {name: transcripts, in: query, description: 'With trials, every conversation; with html, the failed trials in full.', schema: {type: boolean, default: false}}
      responses:
        '200':
          description: The report.
          content: {application/json: {}, text/plain: {}, text/markdown: {}, text/html: {}, text/csv: {}, application/xml: {}, application/x-ndjson: {}}
        default: {$ref: '#/components/responses/Problem'}
  /sweeps/{sweep}/trials:
    get:
      operationId: listTrials
      summary: Trials that have a result. Those under way are in the sweep's `activity`.
      parameters:
        - {$ref: '#/components/parameters/sweep'}
        - {name: status, in: query, schema: {$ref: '#/components/schemas/Status'}}
        - {name: cause, in: query, description: Such as wrong_result., schema: {type: string}}
        - {name: model, in: query, description: A model's name., schema: {type: string}}
        - {name: task, in: query, description: A task's whole id., schema: {type: string}}
        - {name: suite, in: query, description: 'With `task`, where two suites share an id; or alone.', schema: {type: string}}
        - name: order
          in: query
          description: By model, task and repeat, or the last to end first.
          schema: {type: string, enum: [position, recent], default: position}
        - {$ref: '#/components/parameters/limit'}
        - {$ref: '#/components/parameters/cursor'}
      responses:
        '200': {description: The trial page., content: {application/json: {schema: {$ref: '#/components/schemas/TrialPage'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /sweeps/{sweep}/trials/{trial}:
    get:
      operationId: getTrial
      summary: A trial with its transcript, also while it runs or before it starts.
      parameters: [{$ref: '#/components/parameters/sweep'}, {$ref: '#/components/parameters/trial'}]
      responses:
        '200': {description: The trial., content: {application/json: {schema: {$ref: '#/components/schemas/Trial'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /sweeps/{sweep}/trials/{trial}/artifact:
    get:
      operationId: getArtifact
      summary: One of a trial's files, logs or screenshots.
      parameters: [{$ref: '#/components/parameters/sweep'}, {$ref: '#/components/parameters/trial'}, {name: name, in: query, required: true, schema: {type: string}}]
      responses:
        '200': {description: The artifact., content: {text/plain: {}, image/png: {}, image/jpeg: {}, application/octet-stream: {}}}
        default: {$ref: '#/components/responses/Problem'}
  /sweeps/{sweep}/trials/{trial}/review:
    put:
      operationId: reviewTrial
      summary: Record a person's verdict as the trial's new grade. 409 while the sweep runs.
      parameters: [{$ref: '#/components/parameters/sweep'}, {$ref: '#/components/parameters/trial'}]
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/ReviewRequest'}}}}
      responses:
        '200': {description: The trial., content: {application/json: {schema: {$ref: '#/components/schemas/Trial'}}}}
        default: {$ref: '#/components/responses/Problem'}
    delete:
      operationId: undoReview
      summary: Go back to what the checks say. 409 while the sweep runs.
      parameters: [{$ref: '#/components/parameters/sweep'}, {$ref: '#/components/parameters/trial'}]
      responses:
        '200': {description: The trial., content: {application/json: {schema: {$ref: '#/components/schemas/Trial'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /sweeps/{sweep}/archive:
    get:
      operationId: exportArchive
      summary: The whole sweep as one file, with no secret.
      parameters: [{$ref: '#/components/parameters/sweep'}]
      responses:
        '200': {description: The archive., content: {application/zip: {}}}
        default: {$ref: '#/components/responses/Problem'}
  /archives:
    post:
      operationId: importArchive
      summary: Load a sweep from its archive, of up to 1 GiB. A damaged one is a 422, and changes nothing.
      requestBody: {required: true, content: {application/zip: {}}}
      responses:
        '200': {description: The sweep of that id that was here already., content: {application/json: {schema: {$ref: '#/components/schemas/Sweep'}}}}
        '201': {description: The sweep., content: {application/json: {schema: {$ref: '#/components/schemas/Sweep'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /comparisons:
    get:
      operationId: compare
      summary: Two models, of one sweep or of two, paired by task.
      parameters:
        - {name: baseline_sweep, in: query, required: true, schema: {type: string}}
        - {name: baseline_model, in: query, required: true, schema: {type: string}}
        - {name: candidate_sweep, in: query, description: 'Default: baseline_sweep.', schema: {type: string}}
        - {name: candidate_model, in: query, description: 'Default: baseline_model.', schema: {type: string}}
      responses:
        '200': {description: The comparison., content: {application/json: {schema: {$ref: '#/components/schemas/Comparison'}}}}
        default: {$ref: '#/components/responses/Problem'}
  /events:
    get:
      operationId: watch
      summary: A websocket of Event messages. It takes none; to watch something else, connect again.
      parameters:
        - {name: sweep, in: query, description: 'Without it, the newest sweeps are watched.', schema: {type: string}}
        - {name: trial, in: query, description: A trial of that sweep., schema: {$ref: '#/components/schemas/TrialId'}}
      responses:
        '101': {description: The event., content: {application/json: {schema: {$ref: '#/components/schemas/Event'}}}}
        default: {$ref: '#/components/responses/Problem'}

components:
  securitySchemes:
    bearer: {type: http, scheme: bearer}
    session: {type: apiKey, in: cookie, name: shakedown_session}
  parameters:
    sweep: {name: sweep, in: path, required: true, description: 'An id, a unique prefix, a name, or latest.', schema: {type: string}, example: latest}
    trial: {name: trial, in: path, required: true, schema: {$ref: '#/components/schemas/TrialId'}, example: 0-0-1}
    q: {name: q, in: query, description: 'Text that the name or id must hold, in either case.', schema: {type: string}}
    limit: {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 500, default: 50}}
    cursor: {name: cursor, in: query, description: The `next` of the page before., schema: {type: string}}
  responses:
    Problem:
      description: What went wrong.
      content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
  schemas:
    Problem:
      type: object
      required: [title, status, detail]
      properties:
        title: {type: string}
        status: {type: integer}
        detail: {type: string}
    SignIn:
      type: object
      required: [token]
      additionalProperties: false
      properties:
        token: {type: string}
    SweepRequest:
      type: object
      required: [suites, models]
      additionalProperties: false
      properties:
        suites: {type: array, minItems: 1, items: {type: string}, description: Names from /suites., examples: [[shell]]}
        models: {type: array, minItems: 1, items: {type: string}, description: Names from /models., examples: [[noop]]}
        tasks: {type: array, maxItems: 1000, items: {type: string}, description: Only these ids or folders; * stands for anything.}
        tags: {type: array, maxItems: 1000, items: {type: string}, description: Only the tasks that have one of these tags.}
        sample: {type: integer, minimum: 1, maximum: 999999999, description: 'Only this many of the tasks, drawn by the seed.'}
        vary: {type: array, maxItems: 1000, items: {type: string}, description: 'Lists of variants, such as temperature=0,1. Each model runs under every combination.'}
        reuse: {type: string, maxLength: 200, description: A sweep whose replies are taken where the model and the request are the same.}
        until_decided: {type: boolean, default: false, description: 'Stop once the leader is certain, or with fail_under once the gate is.'}
        fail_under: {type: number, minimum: 0, maximum: 1, description: 'With until_decided, the pass rate that each model is held to.'}
        name: {type: string, maxLength: 200}
        repeats: {type: integer, minimum: 1, maximum: 999999999, default: 1}
        max_iterations: {type: integer, minimum: 1, maximum: 999999999, default: 20}
        concurrency: {type: integer, minimum: 1, maximum: 999999999, default: 1000}
        budget_usd: {type: number, minimum: 0.000001, maximum: 999999999}
        seed: {type: integer, format: int64, default: 1}
        hints: {type: boolean, default: false}
    ReviewRequest:
      type: object
      required: [passed, why]
      additionalProperties: false
      properties:
        passed: {type: boolean}
        why: {type: string, minLength: 1, maxLength: 2000}
    Review:
      type: object
      required: [passed, why, reviewed_at, checks_say]
      properties:
        passed: {type: boolean}
        why: {type: string}
        reviewed_at: {type: string, format: date-time}
        checks_say: {$ref: '#/components/schemas/Status'}
    CancelRequest:
      type: object
      additionalProperties: false
      properties:
        force: {type: boolean, default: false, description: Drop the calls that were sent. It also works on a sweep that is stopping.}
    ResumeRequest:
      type: object
      description: These apply to a sweep that no process holds; for another they are a 409.
      additionalProperties: false
      properties:
        retry_errors: {type: boolean, default: false}
        budget_usd: {type: number, minimum: 0.000001, maximum: 999999999, description: A new total.}
        concurrency: {type: integer, minimum: 1, maximum: 999999999}
    Estimate:
      type: object
      required: [tasks, trials, likely_usd, high_usd, models, warnings]
      properties:
        tasks: {type: integer}
        trials: {type: integer}
        likely_usd: {type: [number, 'null'], description: With one turn a trial and replies of 500 tokens. Null without a price.}
        high_usd: {type: [number, 'null'], description: With every turn filling the output cap. Null without a price and a cap.}
        models:
          type: array
          items:
            type: object
            required: [model, scripted, trials, likely_usd, high_usd]
            properties:
              model: {type: string}
              scripted: {type: boolean}
              trials: {type: integer}
              likely_usd: {type: [number, 'null']}
              high_usd: {type: [number, 'null']}
        warnings: {type: array, items: {type: string}}
    SuitePage:
      type: object
      required: [items, total, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Suite'}}
        total: {type: integer}
        next: {type: [string, 'null']}
    Suite:
      type: object
      required: [name, description, tasks, obstacle]
      properties:
        name: {type: string}
        description: {type: string}
        tasks: {type: integer}
        obstacle: {type: [string, 'null'], description: 'Why every trial would be skipped here, or why the suite is not valid.'}
    TaskPage:
      type: object
      required: [items, total, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Task'}}
        total: {type: integer}
        next: {type: [string, 'null']}
    Task:
      type: object
      required: [id, tags, prompt]
      properties:
        id: {type: string}
        tags: {type: array, items: {type: string}}
        prompt: {type: string, description: Shortened if it is long.}
    ModelPage:
      type: object
      required: [items, total, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Model'}}
        total: {type: integer}
        next: {type: [string, 'null']}
    Model:
      type: object
      required: [name, scripted, default, provider, id, input_price, output_price]
      properties:
        name: {type: string}
        scripted: {type: boolean}
        default: {type: boolean, description: Whether it is among the configuration's default_models.}
        provider: {type: [string, 'null']}
        id: {type: [string, 'null']}
        input_price: {type: [number, 'null'], description: For a million tokens.}
        output_price: {type: [number, 'null']}
    SweepPage:
      type: object
      required: [items, total, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Sweep'}}
        total: {type: integer}
        next: {type: [string, 'null']}
    SweepStatus: {type: string, enum: [running, paused, finished, incomplete, interrupted, cancelled]}
    Status: {type: string, enum: [passed, failed, error, skipped]}
    Sweep:
      type: object
      required: [id, name, status, stop_reason, actions, created_at, ended_at, suites, models, target, tasks, trials, settings, counts, spent_usd, unpriced, activity]
      properties:
        id: {type: string}
        name: {type: [string, 'null']}
        status: {$ref: '#/components/schemas/SweepStatus'}
        stop_reason: {type: [string, 'null']}
        actions: {type: array, items: {type: string, enum: [pause, resume, cancel]}, description: What can be done to it now.}
        created_at: {type: string, format: date-time}
        ended_at: {type: [string, 'null'], format: date-time}
        suites: {type: array, items: {type: string}}
        models:
          type: array
          items:
            type: object
            required: [name, scripted]
            properties:
              name: {type: string}
              scripted: {type: boolean}
        target: {type: [string, 'null'], description: 'What its trials acted on, where that can be simulated.'}
        tasks: {type: integer}
        trials: {type: integer}
        settings:
          type: object
          required: [seed, hints, max_iterations, repeats, concurrency, budget_usd, judge]
          properties:
            seed: {type: integer}
            hints: {type: boolean}
            max_iterations: {type: integer}
            repeats: {type: integer}
            concurrency: {type: integer}
            budget_usd: {type: [number, 'null']}
            judge: {type: [string, 'null']}
        counts: {$ref: '#/components/schemas/Counts'}
        pass_rates:
          type: array
          description: In the order of the models.
          items:
            type: object
            required: [model, pass_rate, ci95]
            properties:
              model: {type: string}
              pass_rate: {type: [number, 'null']}
              ci95: {$ref: '#/components/schemas/Interval'}
        spent_usd: {type: number, description: 'All known costs. A call that is under way, or was lost, counts at the most that it can cost.'}
        unpriced: {type: boolean, description: Whether some replies have an unknown cost.}
        activity: {oneOf: [{$ref: '#/components/schemas/Activity'}, {type: 'null'}], description: Null unless a process holds the sweep.}
    Counts:
      type: object
      required: [passed, failed, errors, skipped]
      properties:
        passed: {type: integer}
        failed: {type: integer}
        errors: {type: integer}
        skipped: {type: integer}
    Activity:
      type: object
      required: [stopping, halted, processes, running, trials_per_second, seconds_left, waiting, trials]
      properties:
        stopping: {type: boolean, description: It was cancelled and is winding down.}
        halted: {type: boolean, description: Every process has heard that it is to start no more trials.}
        processes: {type: integer}
        running: {type: integer}
        trials_per_second: {type: number, description: 'Over the last minute, or the last 50 trials if that is longer.'}
        seconds_left: {type: [number, 'null']}
        waiting: {type: array, items: {$ref: '#/components/schemas/Wait'}}
        trials: {type: array, items: {$ref: '#/components/schemas/RunningTrial'}, description: The 20 that have run longest.}
    Wait:
      type: object
      required: [kind, name, detail, count]
      properties:
        kind: {type: string, enum: [rate_limit, pool, budget, database]}
        name: {type: string, description: 'The model or the pool, or else empty.'}
        detail: {type: string, description: A phrase for people.}
        count: {type: integer, description: How many trials or calls wait. Zero where trials are kept from starting.}
    TrialId:
      type: string
      pattern: '^[0-9]{1,9}-[0-9]{1,9}-[0-9]{1,9}$'
      description: The positions of the model and the task, from 0, and the repeat, from 1.
    RunningTrial:
      type: object
      required: [id, suite, task, model, repeat, started_at, turns]
      properties:
        id: {$ref: '#/components/schemas/TrialId'}
        suite: {type: string}
        task: {type: string}
        model: {type: string}
        repeat: {type: integer}
        started_at: {type: string, format: date-time}
        turns: {type: integer}
    Usage:
      type: object
      required: [input_tokens, output_tokens, cache_read_tokens, cache_write_tokens, reasoning_tokens]
      properties:
        input_tokens: {type: integer}
        output_tokens: {type: integer}
        cache_read_tokens: {type: integer}
        cache_write_tokens: {type: integer}
        reasoning_tokens: {type: integer}
    Summary:
      type: object
      required: [models, suites, tags, levels, tables]
      properties:
        models: {type: array, items: {$ref: '#/components/schemas/Standing'}, description: The best first.}
        suites: {type: array, items: {$ref: '#/components/schemas/Slice'}}
        tags: {type: array, items: {$ref: '#/components/schemas/Slice'}}
        levels:
          type: array
          description: The tasks with a tag level-N, the lowest level first.
          items:
            allOf:
              - {$ref: '#/components/schemas/Slice'}
              - {type: object, required: [level], properties: {level: {type: integer}}}
        tables: {type: array, items: {$ref: '#/components/schemas/Table'}, description: 'What the sweep''s benchmarks add, as text for people.'}
        decision: {oneOf: [{$ref: '#/components/schemas/Decision'}, {type: 'null'}], description: Null unless the sweep runs until decided.}
    Decision:
      type: object
      required: [decided, leader, models]
      properties:
        decided: {type: boolean, description: 'Whether the leader, or the gate, is certain.'}
        leader: {type: [string, 'null']}
        models:
          type: array
          items:
            type: object
            required: [model, tasks_counted, place, gate]
            properties:
              model: {type: string}
              tasks_counted: {type: integer}
              place: {type: [integer, 'null'], description: Null until it is certain.}
              gate: {enum: [met, missed, open, null], description: Null if the sweep has none.}
    History:
      type: object
      description: As `shakedown history` gives it in JSON.
      required: [suite, file, other_files, sweeps, earlier_sweeps, models, tasks]
      properties:
        suite: {type: string}
        file: {type: [string, 'null'], description: 'The question file that the suite is, or null for a folder.'}
        other_files: {type: array, items: {type: string}, description: Files of the same name that share no question with it. Their sweeps are left out.}
        sweeps: {type: integer}
        earlier_sweeps: {type: integer, description: How many older ones are left out.}
        models:
          type: array
          items:
            type: object
            required: [model, scripted, sweeps]
            properties:
              model: {type: string}
              scripted: {type: boolean}
              sweeps: {type: array, items: {$ref: '#/components/schemas/HistoryEntry'}, description: The oldest first.}
        tasks:
          type: object
          required: [models, flaky, passed_by_all, passed_by_none]
          properties:
            models: {type: array, items: {type: string}, description: Whose trials count for these lists.}
            flaky: {type: array, items: {$ref: '#/components/schemas/TaskPasses'}}
            passed_by_all: {type: array, items: {$ref: '#/components/schemas/TaskPasses'}}
            passed_by_none: {type: array, items: {$ref: '#/components/schemas/TaskPasses'}}
    HistoryEntry:
      type: object
      required: [sweep, name, created_at, status, tasks_graded, pass_rate, ci95, cost_usd, change]
      properties:
        sweep: {type: string}
        name: {type: [string, 'null']}
        created_at: {type: string, format: date-time}
        status: {$ref: '#/components/schemas/SweepStatus'}
        tasks_graded: {type: integer}
        pass_rate: {type: [number, 'null']}
        ci95: {$ref: '#/components/schemas/Interval'}
        cost_usd: {type: [number, 'null']}
        change: {oneOf: [{$ref: '#/components/schemas/HistoryChange'}, {type: 'null'}], description: Null for a model's first sweep.}
    HistoryChange:
      type: object
      required: [since, verdict, difference, p_adjusted, reason, tasks_edited, tasks_added, tasks_removed, warnings]
      properties:
        since: {type: string, description: The sweep that it is compared with.}
        verdict: {type: string, enum: [better, worse, undecided, no_verdict]}
        difference: {type: [number, 'null']}
        p_adjusted: {type: [number, 'null']}
        reason: {type: [string, 'null']}
        tasks_edited: {type: array, items: {type: string}}
        tasks_added: {type: integer}
        tasks_removed: {type: integer}
        warnings: {type: array, items: {type: string}, description: The settings that differ.}
    TaskPasses:
      type: object
      required: [task, passed, graded]
      properties:
        task: {type: string}
        passed: {type: integer}
        graded: {type: integer}
    Table:
      type: object
      required: [title, note, columns, rows]
      properties:
        title: {type: string}
        note: {type: string}
        columns:
          type: array
          items:
            type: object
            required: [name, figure]
            properties:
              name: {type: string}
              figure: {type: boolean, description: Whether it holds numbers.}
        rows: {type: array, items: {type: array, items: {type: string}}}
    HalfPass:
      type: object
      description: The level at which a model passes half the time.
      required: [kind, level, ci95, text, interval_text, curve]
      properties:
        kind: {type: string, enum: [estimated, above, below, not_falling, too_few_levels]}
        level: {type: [number, 'null'], description: Null unless the kind is estimated.}
        ci95: {type: array, minItems: 2, maxItems: 2, items: {type: [number, 'null']}, description: An open end is null.}
        text: {type: string, description: 'Such as 3.4, above 6, or none.'}
        interval_text: {type: string, description: 'The interval in words, or why there is no figure.'}
        curve:
          type: array
          description: Levels, each with its fitted pass rate. Empty unless the rate falls with the level.
          items: {type: array, minItems: 2, maxItems: 2, items: {type: number}}
    Slice:
      type: object
      required: [name, tasks, models]
      properties:
        name: {type: string}
        tasks: {type: integer}
        models:
          type: array
          items:
            type: object
            required: [model, passed, failed, errors, skipped, pass_rate, ci95]
            properties:
              model: {type: string}
              passed: {type: integer}
              failed: {type: integer}
              errors: {type: integer}
              skipped: {type: integer}
              pass_rate: {type: [number, 'null']}
              ci95: {$ref: '#/components/schemas/Interval'}
    Standing:
      type: object
      description: As in the JSON report.
      required: [model, scripted, passed, failed, errors, skipped, pass_rate, ci95, cost_usd, passed_first_try, passed_after_repair, turns, model_ms, usage, causes, error_rate, pass_rate_range, pass_at_k, pass_hat_k, cost_per_pass_usd, latency_ms, half_pass]
      properties:
        model: {type: string}
        scripted: {type: boolean}
        passed: {type: integer}
        failed: {type: integer}
        errors: {type: integer}
        skipped: {type: integer}
        pass_rate: {type: [number, 'null']}
        ci95: {$ref: '#/components/schemas/Interval'}
        cost_usd: {type: [number, 'null']}
        passed_first_try: {type: integer}
        passed_after_repair: {type: integer}
        reviewed: {type: integer, description: Trials that have a person's verdict.}
        overruled: {type: integer, description: Those of them whose checks say otherwise.}
        turns: {type: integer}
        model_ms: {type: integer}
        usage: {$ref: '#/components/schemas/Usage'}
        causes: {type: object, additionalProperties: {type: integer}}
        error_rate: {type: number}
        pass_rate_range: {$ref: '#/components/schemas/Interval'}
        pass_at_k: {type: object, additionalProperties: {type: [number, 'null']}}
        pass_hat_k: {type: object, additionalProperties: {type: [number, 'null']}}
        cost_per_pass_usd: {type: [number, 'null']}
        latency_ms: {type: [object, 'null'], additionalProperties: {type: number}, description: 'p50, p90, p95 and p99.'}
        scores: {type: object, additionalProperties: {type: number}, description: The mean of each named score over graded trials.}
        scores_when_passed: {type: object, additionalProperties: {type: number}, description: The same over passed trials.}
        half_pass: {oneOf: [{$ref: '#/components/schemas/HalfPass'}, {type: 'null'}], description: Null unless the sweep has two levels or more.}
    Interval: {type: array, minItems: 2, maxItems: 2, items: {type: number}}
    Timeline:
      type: object
      required: [bucket_seconds, buckets]
      properties:
        bucket_seconds: {type: integer}
        buckets:
          type: array
          description: At most 121, in order, and with no gaps. Each is of the trials that ended in it.
          items:
            type: object
            required: [start, trials, errors, cost_usd, latency_p50_ms, latency_p95_ms, elapsed_p50_ms, elapsed_p95_ms]
            properties:
              start: {type: string, format: date-time}
              trials: {type: integer}
              errors: {type: integer}
              cost_usd: {type: number}
              latency_p50_ms: {type: [number, 'null'], description: Of each trial's mean time in a model call. Null where no provider was called.}
              latency_p95_ms: {type: [number, 'null']}
              elapsed_p50_ms: {type: [number, 'null'], description: Of whole trials.}
              elapsed_p95_ms: {type: [number, 'null']}
    Grid:
      type: object
      required: [items, total, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/GridRow'}}
        total: {type: integer}
        next: {type: [string, 'null']}
    GridRow:
      type: object
      required: [position, suite, task, cells]
      properties:
        position: {type: integer}
        suite: {type: string}
        task: {type: string}
        cells: {type: array, items: {$ref: '#/components/schemas/Counts'}, description: In the order of the sweep's models.}
    Failure:
      type: object
      required: [blame, cause, reason]
      properties:
        blame: {type: string, enum: [model, provider, environment, task, harness]}
        cause: {type: string}
        reason: {type: string}
    TrialPage:
      type: object
      required: [items, total, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/TrialSummary'}}
        total: {type: [integer, 'null'], description: 'Null when more than 10,000 match.'}
        next: {type: [string, 'null']}
    TrialSummary:
      type: object
      required: [id, suite, task, model, repeat, status, failure, turns, cost_usd, model_ms, elapsed_ms, ended_at]
      properties:
        id: {$ref: '#/components/schemas/TrialId'}
        suite: {type: string}
        task: {type: string}
        model: {type: string}
        repeat: {type: integer}
        status: {$ref: '#/components/schemas/Status'}
        failure: {oneOf: [{$ref: '#/components/schemas/Failure'}, {type: 'null'}]}
        turns: {type: integer}
        cost_usd: {type: [number, 'null']}
        model_ms: {type: integer}
        elapsed_ms: {type: integer}
        ended_at: {type: string, format: date-time}
    Trial:
      type: object
      required: [id, sweep, suite, task, model, scripted, repeat, status, result, messages, artifacts]
      properties:
        id: {$ref: '#/components/schemas/TrialId'}
        sweep: {type: string}
        suite: {type: string}
        task: {type: string}
        model: {type: string}
        scripted: {type: boolean}
        repeat: {type: integer}
        status: {type: string, enum: [pending, running, passed, failed, error, skipped]}
        result: {oneOf: [{$ref: '#/components/schemas/Result'}, {type: 'null'}], description: Null while it is pending or running.}
        messages: {type: array, items: {$ref: '#/components/schemas/Message'}}
        artifacts: {type: array, items: {$ref: '#/components/schemas/Artifact'}}
    Result:
      type: object
      required: [answer, stage, turns, usage, cost_usd, model_ms, elapsed_ms, ended_at, scores, checks, failure, analysis]
      properties:
        answer: {type: [string, 'null']}
        stage: {type: [string, 'null']}
        turns: {type: integer}
        usage: {$ref: '#/components/schemas/Usage'}
        cost_usd: {type: [number, 'null']}
        model_ms: {type: integer}
        elapsed_ms: {type: integer}
        ended_at: {type: string, format: date-time}
        scores: {type: object, additionalProperties: {type: number}}
        checks: {type: array, items: {$ref: '#/components/schemas/Check'}}
        failure: {oneOf: [{$ref: '#/components/schemas/Failure'}, {type: 'null'}]}
        analysis: {oneOf: [{$ref: '#/components/schemas/Analysis'}, {type: 'null'}], description: Null if it passed.}
        grade: {type: integer, description: 'From 1. A review, and a regrade that changes it, each add one.'}
        review: {oneOf: [{$ref: '#/components/schemas/Review'}, {type: 'null'}], description: 'A person''s verdict, which the status follows.'}
    Check:
      type: object
      required: [name, passed, decides, detail]
      properties:
        name: {type: string}
        passed: {type: [boolean, 'null']}
        decides: {type: boolean}
        detail: {type: string, description: What it saw.}
    Analysis:
      type: object
      required: [status, blame, cause, category, phase, summary, reason, time_to_failure_ms, evidence]
      properties:
        status: {$ref: '#/components/schemas/Status'}
        blame: {type: string}
        cause: {type: string}
        category: {type: string}
        phase: {type: string}
        summary: {type: string}
        reason: {type: string}
        time_to_failure_ms: {type: integer}
        evidence:
          type: object
          required: [kind, name, turn, text]
          properties:
            kind: {type: string, enum: [check, attachment, request, reply, reason]}
            name: {type: [string, 'null'], description: Of the check or the artifact.}
            turn: {type: [integer, 'null']}
            text: {type: string}
    Message:
      type: object
      required: [role, speaker, parts, reply]
      properties:
        role: {type: string, description: 'Whose conversation it is part of, such as solver or judge.'}
        speaker: {type: string, enum: [system, user, assistant, tool]}
        parts: {type: array, items: {$ref: '#/components/schemas/Part'}}
        reply: {oneOf: [{$ref: '#/components/schemas/Reply'}, {type: 'null'}], description: Set where a model said it.}
    Reply:
      type: object
      required: [finish, usage, cost_usd, latency_ms]
      properties:
        finish: {type: string, enum: [complete, truncated, refused]}
        usage: {$ref: '#/components/schemas/Usage'}
        cost_usd: {type: [number, 'null']}
        latency_ms: {type: integer}
    Part:
      oneOf:
        - type: object
          required: [type, text]
          properties: {type: {enum: [text, reasoning]}, text: {type: string}}
        - type: object
          required: [type, media_type, base64]
          properties: {type: {const: image}, media_type: {type: string}, base64: {type: string}}
        - type: object
          required: [type, id, name, arguments]
          properties: {type: {const: tool_call}, id: {type: string}, name: {type: string}, arguments: {type: string}}
        - type: object
          required: [type, id, text, error]
          properties: {type: {const: tool_result}, id: {type: string}, text: {type: string}, error: {type: boolean}}
    Artifact:
      type: object
      required: [name, media_type, size, text, url]
      properties:
        name: {type: string, description: 'A Terraform trial has its code and its logs under turn-1/, turn-2/ and so on.'}
        media_type: {type: string}
        size: {type: integer, description: 'Characters of a text, or bytes of an image.'}
        text: {type: [string, 'null'], description: 'Null for an image, and past the first 512,000 characters of a trial''s texts.'}
        url: {type: string}
    Failures:
      type: object
      required: [trials, ungrouped, groups, compared, failed_by_all_total, failed_by_all]
      properties:
        trials: {type: integer, description: All that did not pass.}
        ungrouped: {type: integer, description: Those in none of the groups below.}
        groups: {type: array, items: {$ref: '#/components/schemas/FailureGroup'}, description: The largest 200.}
        compared: {type: array, items: {type: string}, description: The models that count for failed_by_all.}
        failed_by_all_total: {type: integer}
        failed_by_all:
          type: array
          description: The first 200 tasks that every model fails.
          items:
            type: object
            required: [suite, task, trials]
            properties:
              suite: {type: string}
              task: {type: string}
              trials: {type: integer}
    FailureGroup:
      type: object
      required: [status, blame, cause, category, phase, summary, signature, trials, tasks, models, example]
      properties:
        status: {$ref: '#/components/schemas/Status'}
        blame: {type: string}
        cause: {type: string}
        category: {type: string}
        phase: {type: string}
        summary: {type: string}
        signature: {type: string, description: 'What its trials have in common, such as a diagnostic or a check.'}
        trials: {type: integer}
        tasks: {type: integer}
        models: {type: object, additionalProperties: {type: integer}}
        example:
          type: object
          required: [id, suite, task, model, repeat, failure]
          properties:
            id: {$ref: '#/components/schemas/TrialId'}
            suite: {type: string}
            task: {type: string}
            model: {type: string}
            repeat: {type: integer}
            failure: {$ref: '#/components/schemas/Analysis'}
    Comparison:
      description: As `shakedown compare` gives it in JSON, with one pair.
      type: object
      required: [max_error_rate, warnings, pairs]
      properties:
        max_error_rate: {type: number}
        warnings: {type: array, items: {type: string}}
        pairs: {type: array, items: {$ref: '#/components/schemas/Pair'}}
    Pair:
      type: object
      required: [baseline, candidate, tasks, difference, ci95, p_value, verdict, reason, tasks_better, tasks_worse, flipped]
      properties:
        baseline: {$ref: '#/components/schemas/Side'}
        candidate: {$ref: '#/components/schemas/Side'}
        tasks: {type: integer, description: How many were graded on both sides.}
        difference: {type: [number, 'null'], description: The candidate's pass rate less the baseline's.}
        ci95: {$ref: '#/components/schemas/Interval'}
        p_value: {type: [number, 'null'], description: For a difference on these very tasks.}
        verdict: {type: string, enum: [better, worse, undecided, no_verdict], description: Of the candidate.}
        reason: {type: [string, 'null']}
        tasks_better: {type: integer}
        tasks_worse: {type: integer}
        flipped:
          type: array
          description: Up to 500 tasks each way.
          items:
            type: object
            required: [suite, task, baseline, candidate]
            properties:
              suite: {type: string}
              task: {type: string}
              baseline: {$ref: '#/components/schemas/Share'}
              candidate: {$ref: '#/components/schemas/Share'}
    Share:
      type: object
      required: [passed, graded]
      properties:
        passed: {type: integer}
        graded: {type: integer}
    Side:
      type: object
      required: [sweep, model, scripted, pass_rate, ci95, error_rate]
      properties:
        sweep: {type: string}
        model: {type: string}
        scripted: {type: boolean}
        pass_rate: {type: [number, 'null'], description: On the paired tasks.}
        ci95: {$ref: '#/components/schemas/Interval'}
        error_rate: {type: number}
    Event:
      type: object
      description: >-
        The first message is a snapshot, with every part of what is watched. An update has the parts that changed, each
        whole, and may have none. The parts are `sweeps`; or for a sweep `sweep`, `summary`, `timeline` and `recent`; or
        for a trial `trial`.
      required: [type]
      properties:
        type: {type: string, enum: [snapshot, update]}
        sweeps: {$ref: '#/components/schemas/SweepPage'}
        sweep: {$ref: '#/components/schemas/Sweep'}
        summary: {$ref: '#/components/schemas/Summary'}
        timeline: {$ref: '#/components/schemas/Timeline'}
        recent: {type: array, items: {$ref: '#/components/schemas/TrialSummary'}, description: The last 10 to end.}
        trial: {$ref: '#/components/schemas/Trial'}
