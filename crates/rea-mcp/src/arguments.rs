//! The build tools and their arguments. The descriptions and doc comments here go into the schemas that an agent reads.

use std::collections::BTreeMap;
use std::path::PathBuf;

use rea_check::Check;
use rea_evidence::{Day, ScreenSize, Step, Zone};
use rea_tools::schema;
use rmcp::model::Tool;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value};

/// Declares each tool: its name, its description, and a struct for its arguments.
macro_rules! tools {
    ($($tool:literal, $description:literal, $name:ident { $($(#[$about:meta])* $field:ident: $type:ty,)* })*) => {
        $(
            #[derive(Debug, Deserialize, JsonSchema)]
            #[serde(deny_unknown_fields)]
            pub(crate) struct $name {
                $($(#[$about])* pub(crate) $field: $type,)*
            }
        )*

        pub(crate) fn tools() -> Vec<Tool> {
            vec![$(Tool::new($tool, $description, schema::<$name>()),)*]
        }
    };
}

/// A starting file. It has one of `text`, `base64` and `source`.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct File {
    /// Its path in the computer's home, such as Documents/notes.txt.
    pub(crate) path: String,
    pub(crate) text: Option<String>,
    pub(crate) base64: Option<String>,
    /// A file or folder to copy, inside the folders that the server was given.
    pub(crate) source: Option<PathBuf>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Kind {
    Right,
    NearMiss,
}

/// One of several apps.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct App {
    pub(crate) command: Vec<String>,
    /// `boot`, or `demand` for an app that is only in the menu.
    #[serde(default)]
    #[schemars(with = "String")]
    pub(crate) start: rea_evidence::When,
}

/// A vendor's apt repository.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Source {
    pub(crate) apt: String,
    pub(crate) suite: String,
    #[serde(default)]
    pub(crate) components: Vec<String>,
    /// The file of its signing key, inside the folders that the server was given.
    pub(crate) key: PathBuf,
}

tools! {
    "find_app", "Find installed desktop apps, and the commands that start them.",
    FindApp {
        /// A name, a program, a desktop entry, or a kind such as "spreadsheet". Leave it out to list all.
        #[serde(default)]
        query: String,
    }

    "start_computer", "Start a private desktop with an app in it, and begin the setup. With only the `name` of an \
        earlier capture, open that to add tasks.",
    StartComputer {
        /// The environment's name: lower-case letters, digits and hyphens.
        name: String,
        /// The program and its arguments, run from the home with no shell, as in ["mousepad", "Documents/a.txt"].
        command: Option<Vec<String>>,
        /// Several apps, which start before any `command`. The last to start has the focus.
        #[serde(default)]
        apps: Vec<App>,
        /// Commands with no window, such as a web server on the computer's own loopback. They start first.
        #[serde(default)]
        services: Vec<Vec<String>>,
        /// debian:13, debian:12 or ubuntu:24.04. The apps are then installed there, and need not be on this machine.
        base: Option<String>,
        /// The computer's date at every boot, such as 2026-11-02, so that a prompt may say "tomorrow". Agents are told it.
        /// agentenv cannot set one; the pool and Harbor can. If left out, the real date.
        #[schemars(with = "Option<String>")]
        today: Option<Day>,
        /// Such as America/New_York. If left out, UTC.
        #[schemars(with = "Option<String>")]
        timezone: Option<Zone>,
        /// Such as 1920x1080. If left out, 1280x800.
        #[schemars(with = "Option<String>")]
        screen: Option<ScreenSize>,
        /// With a `base`, all the packages to install in it.
        #[serde(default)]
        extra_packages: Vec<String>,
        #[serde(default)]
        sources: Vec<Source>,
        /// .deb files to install, inside the folders that the server was given.
        #[serde(default)]
        debs: Vec<PathBuf>,
        #[serde(default)]
        files: Vec<File>,
        /// GVariant text by full key path, as in {"/org/example/show-tips": "false"}.
        #[serde(default)]
        dconf: BTreeMap<String, String>,
    }

    "own_start", "After take_seed: begin the setup of a seed for one new task alone, laid over the shared seed. End it \
        with take_seed, and then call start_take for that task.",
    OwnStart {
        task: String,
        /// A recorded task whose end state and apps to begin from, in place of the shared seed.
        after: Option<String>,
        #[serde(default)]
        files: Vec<File>,
        /// GVariant text by full key path.
        #[serde(default)]
        dconf: BTreeMap<String, String>,
        /// The app to start in place of the usual ones.
        command: Option<Vec<String>>,
        /// Or several.
        #[serde(default)]
        apps: Vec<App>,
    }

    "put_files", "In the setup: quit the app, put starting files in the home, and start the app again. What it had \
        saved stays. With no files, this just starts it again.",
    PutFiles {
        #[serde(default)]
        files: Vec<File>,
        /// GVariant text by full key path.
        #[serde(default)]
        dconf: BTreeMap<String, String>,
        /// The same program with other arguments, from now on.
        command: Option<Vec<String>>,
        /// End the app even if it asks a question as it quits.
        #[serde(default)]
        force: bool,
    }

    "computer_steps", "Do several actions in one call, each once the app has come to rest, and see the screen. Points \
        are pixels of the whole screen. Each step is one of: {\"click\": [x, y]} (also double_click, \
        triple_click, right_click, move; may add \"hold\": \"Control\"), {\"type\": \"text\\tnext field\\n\"}, \
        {\"key\": \"Control+s\"} (W3C names: Enter, Escape, ArrowDown, F2, Space), {\"drag\": [[x, y], [x, y]]}, \
        {\"scroll\": {\"at\": [x, y], \"direction\": \"down\", \"amount\": 3}}, {\"wait_window\": {\"title\": \"part \
        of it\"}} (also wait_gone), {\"wait_file\": \"Documents/a.txt\"}. A target may stand for any [x, y]: \
        {\"text\": \"Save\", \"role\": \"push button\"} is found in the accessibility tree and scrolled to, in \
        every replay too. It may add \"nth\": 2 or \"offset\": [dx, dy].",
    Steps {
        #[schemars(with = "Vec<Map<String, Value>>")]
        steps: Vec<Step>,
        /// Whether to return the screen afterwards; true if left out.
        screenshot: Option<bool>,
    }

    "computer_tree", "List what is in view in the apps' accessibility trees, to find the `text` and `role` by which a \
        step can name its target. Each line has a role, a name, any content, and a point.",
    Tree {
        /// List only the lines that have these words, in any case.
        containing: Option<String>,
    }

    "take_seed", "End the setup: quit the app, keep the home as the state that every attempt starts from, and start \
        the app from it. Save first.",
    TakeSeed {
        /// The same program with other arguments, such as the document that the setup made.
        command: Option<Vec<String>>,
        /// End the app even if it asks a question as it quits.
        #[serde(default)]
        force: bool,
        /// Whether to keep the seed even if a dialog greets its start.
        #[serde(default)]
        allow_dialog: bool,
    }

    "start_take", "Start the app from the seed, and record what you do as a take of a task. A take that is still \
        open is dropped, so this is also how to start over.",
    StartTake {
        /// The task's name: lower-case letters, digits and hyphens.
        task: String,
        /// What the agent under test will be told, with every value to enter. A task that has one keeps it.
        prompt: Option<String>,
        /// For a new task: a recorded task whose end state it starts from, with the same apps. For other apps or more
        /// files, give `after` to own_start instead.
        after: Option<String>,
        /// A near miss is wrong work that the goals must fail. If left out, right, or the kind of the take that this
        /// starts over.
        kind: Option<Kind>,
        /// Have this take replace all of the task's earlier ones. Otherwise it is another right route.
        #[serde(default)]
        replace: bool,
        /// For a question: the answers that are accepted. The take then only finds the answer, and may be empty.
        /// A task keeps its answer until you give another, or an empty list.
        answer: Option<Vec<String>>,
        /// One of text, number, day, time, yes_no, list and set. If left out, it is inferred from the answer.
        #[schemars(with = "Option<String>")]
        answer_type: Option<rea_evidence::AnswerType>,
        /// For a task that cannot be done, which the agent must decline. The take may be empty.
        #[serde(default)]
        infeasible: bool,
    }

    "end_take", "Seal the open take into the capture, and say what it changed. Save first.",
    EndTake {}

    "chain", "Join tasks that were each recorded `after` the one before into one long task. rea plays their takes in \
        turn to record it. Its goals are those of its links, and its score the share of them all.",
    Chain {
        /// The chain's name: lower-case letters, digits and hyphens.
        name: String,
        /// Two or more tasks, in order.
        of: Vec<String>,
        /// What the agent is told. If left out, the links' prompts in order.
        prompt: Option<String>,
    }

    "diff", "Say in plain values what differs between two states of the home, without the app's own churn.",
    Diff {
        /// A checkpoint. If left out, the seed, or in the setup the starting files.
        from: Option<String>,
        /// A checkpoint. If left out, the running computer, or else the latest take.
        to: Option<String>,
        /// List the churn too.
        #[serde(default)]
        all: bool,
    }

    "view", "Read a file of the home as goals see it, as JSON. With no `file`, list the home.",
    View {
        /// Its path in the home. dconf is .config/dconf/user.
        file: Option<String>,
        /// A JSON pointer into the view, as checks have.
        pointer: Option<String>,
        /// Give its outline, with the addresses that goals use, in place of its view.
        #[serde(default)]
        outline: bool,
        /// Give the records at this address, with all the fields that they can have.
        at: Option<String>,
        /// If left out, the running computer, or else the latest take.
        checkpoint: Option<String>,
    }

    "draft", "Stop the computer, replay the takes to learn what varies, and propose each task's goals. It takes \
        about half a minute a task. A task that has been answered, revised or signed stays as it is.",
    Draft {
        /// If left out, every task.
        task: Option<String>,
        /// New words for that task's prompt.
        prompt: Option<String>,
        /// Draft from the recorded takes alone. That is quick, and finds no near misses or missing packages.
        #[serde(default)]
        no_experiments: bool,
        /// With `task`: set aside its answers and revisions, and propose anew.
        #[serde(default)]
        afresh: bool,
    }

    "review", "Show a task's goals beside its prompt, with the audit and the questions; or answer, revise and sign it. \
        Only a signed task is exported. A call that fails changes nothing.",
    ReviewTask {
        task: String,
        /// By the id of a question, the numbers of all the options that hold, as in [1, 3]; or "all", "none" or "guess".
        answers: Option<BTreeMap<String, Value>>,
        /// Whether the prompt can be graded fairly: it gives all that the goals demand, and depends neither on taste
        /// nor on the day, unless the computer is set to one.
        fair: Option<bool>,
        /// Why it cannot.
        why: Option<String>,
        /// All the task's goals, in place of those that it has. This settles every question but `fair`.
        #[schemars(with = "Option<Vec<Map<String, Value>>>")]
        goals: Option<Vec<Value>>,
        /// The file that goals are about, unless they name another.
        file: Option<String>,
        /// All that may change besides, in place of the task's list.
        may_change: Option<Vec<Value>>,
        /// The values of settings that are not set.
        defaults: Option<Map<String, Value>>,
        /// Quotes from every sentence that no goal answers for, in place of the task's list.
        context: Option<Vec<String>>,
        /// Edits of the demonstration to add, as in {"expect": "fail", "set": {"Loans!G2": "=SUM(12)"}}.
        #[schemars(with = "Option<Vec<Map<String, Value>>>")]
        examples: Option<Vec<Value>>,
        /// The numbers of examples to take out, from 1.
        #[serde(default)]
        discard_examples: Vec<usize>,
        /// Sign the task, if nothing else keeps it open. This says that its goals mean what the prompt does.
        #[serde(default)]
        sign: bool,
        /// Also return the manual of goals: their addresses, verbs and values.
        #[serde(default)]
        manual: bool,
    }

    "answer", "Answer some of a task's questions. `review` does this too, and signs.",
    Answer {
        task: String,
        /// By the id of a question, the numbers of all the options that hold, as in "1,3"; or yes, no or guess.
        answers: BTreeMap<String, String>,
    }

    "revise_checks", "Add checks of the older kinds to a task, or discard some of its goals or checks, and grade every \
        known state. To write goals, call review.",
    ReviseChecks {
        task: String,
        /// Whole checks to add. One with the id of another takes its place.
        #[serde(default)]
        #[schemars(with = "Vec<Map<String, Value>>")]
        put: Vec<Check>,
        /// The ids of checks to remove.
        #[serde(default)]
        discard: Vec<String>,
    }

    "vary", "Make instances of a signed task with other values, and prove each by replay, in a few seconds. Export \
        includes them. With no `template` and none kept, rea proposes one from the recording.",
    Vary {
        task: String,
        /// How many instances. With 0, only the template is shown.
        #[serde(default)]
        count: usize,
        /// The same seed gives the same instances, and another replaces them.
        seed: Option<u64>,
        /// As the reply has it: `params`, their `recorded` values, and `prompt`, `wordings`, `steps` and `answer` with
        /// {{ name }} in them. A param is a list, {min, max, decimals}, {from, to}, {like}, {fake: company},
        /// a table {rows: {min, max}, columns: {NAME: PARAM}}, {row_of: TABLE}, {expr, decimals} or {require}. To vary
        /// the document, `files` has a path's text with blanks, and `make` has {run, from: {NAME.tera: TEXT}} for a path
        /// that a program makes.
        #[schemars(with = "Option<Map<String, Value>>")]
        template: Option<rea_family::Family>,
        /// Go on though the task is not signed. Its guesses may pay a wrong reward.
        #[serde(default)]
        unreviewed: bool,
    }

    "export", "Write the capture and its signed tasks as an agentenv bundle.",
    Export {
        /// If left out, every task.
        #[serde(default)]
        tasks: Vec<String>,
        /// Packages that the app needs but does not depend on, beyond those that `draft` found.
        #[serde(default)]
        extra_packages: Vec<String>,
        /// Files of the seed that may ship though they look like a secret or a copy of the answer, by path in the home.
        #[serde(default)]
        safe_to_ship: Vec<String>,
        /// Replace a bundle that was there before this server began, with all its results.
        #[serde(default)]
        replace: bool,
        /// Write it for `rea pool` and `rea serve` alone, as a capture with `today` needs.
        #[serde(default)]
        for_pool: bool,
        /// Export tasks that are not signed, and mark them so. Their guesses may pay a wrong reward.
        #[serde(default)]
        unreviewed: bool,
    }

    "witness", "Boot a fresh computer from the bundle, replay the task, and prove that the seed fails, the task \
        passes, near misses fail and a reset is clean. It takes about half a minute a task.",
    Witness {
        /// If left out, every task.
        task: Option<String>,
    }

    "episodes_stats", "Count kept episodes by task, goal and policy, and name the tasks that are too easy or too hard.",
    EpisodesStats {
        /// Folders that `--trajectories` wrote, or Harbor's jobs.
        dirs: Vec<PathBuf>,
        task: Option<String>,
        policy: Option<String>,
    }

    "episodes_groups", "Group the kept episodes that did the same, with the likeliest mistakes of the grader first.",
    EpisodesGroups {
        dirs: Vec<PathBuf>,
        task: Option<String>,
        /// How many groups of each task. 3 if left out.
        top: Option<usize>,
        /// The id of one group, to get its prompt, changes, data and last screenshot.
        group: Option<String>,
    }

    "episodes_label", "Make a group an example of its task. A task that misjudges it is open until review mends it.",
    EpisodesLabel {
        dirs: Vec<PathBuf>,
        group: String,
        /// Whether that work does what the prompt asks, and damages nothing.
        passes: bool,
        why: Option<String>,
    }

    "episodes_regrade", "Grade kept episodes again with the bundle as it is now, and list the rewards that moved.",
    EpisodesRegrade {
        dirs: Vec<PathBuf>,
        task: Option<String>,
        /// The environment. If left out, the one being built.
        name: Option<String>,
    }

    "episodes_export", "Write kept episodes as a dataset for fine-tuning, in datasets/NAME.",
    EpisodesExport {
        dirs: Vec<PathBuf>,
        name: String,
        task: Option<String>,
        policy: Option<String>,
        /// 1 if left out.
        min_reward: Option<f64>,
        /// Whose words the actions are in: anthropic, if left out, or openai.
        #[serde(default)]
        #[schemars(with = "String")]
        actions: rea_ship::Words,
        /// Replace an earlier dataset of that name.
        #[serde(default)]
        replace: bool,
    }

    "stop", "Stop the computer. Every finished take is kept; a setup with no seed is dropped.",
    Stop {}
}
