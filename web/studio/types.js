// What the server sends. `crates/rea-studio` is the other end.

/** @typedef {{place: string, task: string}} TaskName */
/** @typedef {{said: string, notes: string[], is_bad: boolean}} Outcome */
/** @typedef {{id: number, lane: string, title: string, stage: string, parts: number[] | null, outcome: Outcome | null}} Job */
/** @typedef {{file: string, what: string, task: boolean}} Change */
/** @typedef {{task: string, prompt: string, role: "right" | "wrong", replaces: boolean}} Take */

/**
 * @typedef {object} Recording
 * @property {string} place
 * @property {string} name
 * @property {string} command
 * @property {"setup" | "between" | "take" | "ended"} phase
 * @property {Take | null} take
 * @property {boolean} is_first
 * @property {string[] | null} steps
 * @property {Change[] | null} changes
 * @property {string | null} starting
 * @property {{name: string, prompt: string, after: string | null, is_chain: boolean, right: number, wrong: number}[]} tasks
 * @property {string[]} undrafted
 * @property {string[]} documents
 * @property {string[]} notes
 */

/**
 * @typedef {object} Attempt
 * @property {string} place
 * @property {string} task
 * @property {number | null} index
 * @property {string} prompt
 * @property {string | null} version
 * @property {boolean} has_capture
 * @property {import("../parts/widgets.js").Grade & {kept?: {passes: boolean, open: string[]}} | null} [grade]
 */

/**
 * @typedef {object} Status
 * @property {string} folder
 * @property {boolean} has_reviewer
 * @property {Job[]} jobs
 * @property {Recording | null} recording
 * @property {Attempt | null} attempt
 */

/**
 * @typedef {object} Row
 * @property {string} place
 * @property {boolean} has_capture
 * @property {string} name
 * @property {string} task
 * @property {string} prompt
 * @property {string} need
 * @property {string} why
 * @property {number} instances
 * @property {boolean} is_unchecked
 */

/** @typedef {{state: string, is_right: boolean, failed: string[], found?: string[]}} Trial */
/** @typedef {{id: string, text: string, options: {number: number, say: string, guess: boolean}[]}} Question */
/** @typedef {{id: string, role: string, demand: string, written: {says: string | string[]}}} Goal */
/** @typedef {{findings: (Trial & {group: string})[], requirable: {id: string, say: string}[]}} Audit */

/**
 * @typedef {object} Sheet
 * @property {"ready" | "open"} status
 * @property {string[]} problems
 * @property {string[]} doubts
 * @property {string[]} links Those of a chain, which has their goals.
 * @property {{text: string, goals: string[], is_context: boolean}[]} sentences
 * @property {string | null} file
 * @property {Goal[]} goals
 * @property {string[]} may_change
 * @property {{why?: string, state?: string}[]} examples
 * @property {Change[]} changes
 * @property {Trial[]} trials
 * @property {Question[]} questions
 * @property {Record<string, string>} pictures
 */

/** @typedef {{text: string, version: string}} Text */
/** @typedef {Text & {path: string, sheet?: Sheet, mistake?: string}} TaskFile */

/** @typedef {{runs: number, passed: number, pass_rate: number | null, interval: number[] | null, mean_score: number | null}} Rate */
/** @typedef {Rate & {policy: string | null}} PolicyRate */
/** @typedef {Rate & {bundle: string | null, task: string, difficulty: string | null, goals: (Rate & {id: string})[], policies: PolicyRate[], graders: object}} TaskRate */
/** @typedef {{count: number, first: {episode: string, why: string}[]}} Skipped */
/** @typedef {Rate & {episodes: number, ungraded: number, abandoned: number, tasks: TaskRate[], policies: PolicyRate[], folders: string[], skipped: Skipped}} Stats */
/** @typedef {{verdict: string, why: string}} Opinion */

/**
 * @typedef {object} Group
 * @property {string} id
 * @property {string} words
 * @property {boolean} disagrees
 * @property {number} size
 * @property {number} passed
 * @property {number} mean_score
 * @property {import("../parts/widgets.js").Verdict[]} failures
 * @property {string[]} has
 * @property {string[]} lacks
 * @property {Opinion | null} opinion
 * @property {Opinion | null} label
 * @property {{episode: string, policy: string | null, reward: number}[]} members
 */

export {};
