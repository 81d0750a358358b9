//! Starting and ending takes.

use rea_check::Task;
use rea_core::{Error, ErrorKind};
use rea_evidence::{Answer, Capture, Expected, Role, TaskRecord, remove_capture};
use rea_tools::{Call, ToolReply};
use serde_json::json;

use crate::arguments::{self, Kind};
use crate::looking::in_words;
use crate::workshop::{Work, reply};

/// A take that is being recorded.
#[derive(Clone)]
pub(crate) struct OpenTake {
    pub(crate) task: TaskRecord,
    role: Role,
    replaces: bool,
}

impl Work {
    /// The task that a take is of. A call that starts an open take over need not repeat its prompt.
    fn take_of(&mut self, it: arguments::StartTake) -> Result<OpenTake, Error> {
        let (file, open) = (self.task_file(&it.task)?, self.take.clone().filter(|open| open.task.name == it.task));
        let recorded = self.session()?.manifest().tasks.iter().find(|task| task.name == it.task).cloned();
        let known =
            recorded.as_ref().map(|task| Task::load(&file).map_or(task.prompt.clone(), |drafted| drafted.prompt));
        let given = it.kind.map(|kind| if kind == Kind::Right { Role::Right } else { Role::Wrong });
        let role = given.or(open.as_ref().map(|open| open.role).filter(|_| !it.replace)).unwrap_or(Role::Right);
        if role == Role::Wrong && it.replace {
            return Err(Error::input("`replace` drops all of a task's takes, so it goes only with a right one"));
        }
        if role == Role::Wrong && recorded.is_none() {
            let problem = format!("a near miss of {} needs a right take before it", it.task);
            return Err(self.out_of_order(&problem).only_hint("record the task done rightly first"));
        }
        let replaces = it.replace || role == Role::Right && open.as_ref().is_some_and(|open| open.replaces);
        let given = it.prompt.filter(|prompt| !prompt.trim().is_empty());
        if !replaces && given.is_some() && known.is_some() && given != known {
            return Err(Error::input(format!("the task {} has another prompt", it.task))
                .hint("pass `replace` to record it anew, or leave `prompt` out; draft can reword a prompt"));
        }
        let prompt = given.or(open.map(|open| open.task.prompt)).or(known).ok_or_else(|| {
            Error::input(format!("the new task {} needs a `prompt`", it.task))
                .hint("write what the agent under test is told, with every value that it must enter")
        })?;
        Ok(OpenTake { task: TaskRecord { name: it.task, prompt }, role, replaces })
    }

    pub(crate) fn start_take(&mut self, it: arguments::StartTake, call: &Call) -> Result<ToolReply, Error> {
        self.resume(call)?;
        if self.session()?.is_in_setup() {
            return Err(self.out_of_order("a task's own seed is being set up"));
        }
        // An empty list makes a question, or a task that cannot be done, one to do.
        let (is_cleared, answer) = (it.answer == Some(Vec::new()), it.answer.clone().filter(|all| !all.is_empty()));
        let answer = answer.map(|accept| Answer { accept, r#type: it.answer_type, ..Answer::default() });
        let expected = Expected::of(answer, it.infeasible)?;
        let take = self.take_of(it)?;
        let manifest = self.session()?.manifest();
        let is_reworded = manifest.tasks.iter().any(|old| old.name == take.task.name && *old != take.task);
        if take.replaces
            && is_reworded
            && manifest.expected.contains_key(&take.task.name)
            && expected.is_none()
            && !is_cleared
        {
            return Err(Error::input(format!(
                "{} has another prompt, so what the agent must say may differ",
                take.task.name
            ))
            .hint("give `answer` or `infeasible` again, or `answer: []` for a task to do"));
        }
        self.take = None;
        let session = self.session()?;
        session.turn_to(&take.task.name).and_then(|()| session.begin_take())?;
        if expected.is_some() || is_cleared {
            session.expect(&take.task.name, expected);
        }
        self.take = Some(take);
        self.with_screen(json!({}), "do the task by the shortest sure route, save, and call end_take")
    }

    pub(crate) fn end_take(&mut self, arguments::EndTake {}: arguments::EndTake) -> Result<ToolReply, Error> {
        let OpenTake { task, role, replaces } =
            self.take.clone().ok_or_else(|| self.out_of_order("no take is open"))?;
        let session = self.session()?;
        session.check_crash()?;
        let (seed, now) = (session.seed().expect("a take follows the seed").clone(), session.peek()?);
        let is_told = session.manifest().expected.contains_key(&task.name);
        let changes = self.compare(seed, now, &task.prompt, false)?;
        if role == Role::Right && !is_told && !changes.changes.iter().any(|change| change.task) {
            return Err(Error::new(ErrorKind::Unsound, "nothing that looks like a task has reached the disk").hint(
                "the take is still open: save, or close the dialog, and call end_take again. Some apps write only after \
                 a while, or as they quit",
            ));
        }
        let (file, session) = (self.task_file(&task.name)?, self.session()?);
        let mut noted = session.manifest().notes.len();
        let kept = session.end_take(role).and_then(|take| {
            if replaces {
                session.forget(&task.name);
                noted = session.manifest().notes.len();
            }
            session.keep(&take, role, &task, None)
        });
        let notes = session.manifest().notes[noted..].to_vec();
        self.take.take_if(|_| !kept.as_ref().is_err_and(|error| error.is(ErrorKind::Interrupted)));
        let checkpoint = kept?;
        if replaces {
            // They tell of the old steps, even if the new ones end in the same bytes.
            let experiments = Capture::open(&self.capture_dir()?)?.experiments_dir(&task.name);
            remove_capture(&experiments)?;
        }
        if let Some(mut drafted) = Task::load(&file).ok().filter(|drafted| drafted.prompt != task.prompt) {
            drafted.prompt = task.prompt;
            drafted.save(&file)?;
        }
        self.undrafted.insert(task.name);
        let mut data = in_words(&changes);
        (data["checkpoint"], data["notes"]) = (checkpoint.into(), notes.into());
        Ok(reply(
            data,
            "if that is what the prompt asks, call draft or record another task; if not, start_take with `replace`",
        ))
    }
}
