//! Starting and ending takes.

use rea_check::TaskFile;
use rea_core::{Error, ErrorKind};
use rea_evidence::{Answer, Expected, Role, TaskRecord};
use rea_tools::{Call, ToolReply};
use serde_json::json;

use crate::arguments::{self, Kind};
use crate::looking::in_words;
use crate::reply::reply;
use crate::work::{OpenTake, Work};

impl Work {
    /// Works out the task, prompt and role of a new take. A call that starts an open take over need not repeat them.
    fn take_of(&mut self, request: arguments::StartTake) -> Result<OpenTake, Error> {
        let file = self.task_file(&request.task)?;
        let open = self.take.clone().filter(|open| open.task.name == request.task);
        let recorded = self.session()?.manifest().tasks.iter().find(|task| task.name == request.task).cloned();
        let known_prompt = recorded
            .as_ref()
            .map(|task| TaskFile::load(&file).map_or(task.prompt.clone(), |it| it.prompt().to_owned()));
        let role = match (request.kind, &open) {
            (Some(Kind::NearMiss), _) => Role::Wrong,
            (None, Some(open)) if !request.replace => open.role,
            _ => Role::Right,
        };
        if role == Role::Wrong && request.replace {
            return Err(Error::input("`replace` drops all of a task's takes, so it goes only with a right one"));
        }
        if role == Role::Wrong && recorded.is_none() {
            let problem = format!("a near miss of {} needs a right take before it", request.task);
            return Err(self.out_of_order(&problem).only_hint("record the task done rightly first"));
        }
        let replaces = request.replace || role == Role::Right && open.as_ref().is_some_and(|open| open.replaces);
        let given_prompt = request.prompt.filter(|prompt| !prompt.trim().is_empty());
        if !replaces && given_prompt.is_some() && known_prompt.is_some() && given_prompt != known_prompt {
            return Err(Error::input(format!("the task {} has another prompt", request.task))
                .hint("pass `replace` to record it anew, or leave `prompt` out; draft can reword a prompt"));
        }
        let prompt = given_prompt.or(open.map(|open| open.task.prompt)).or(known_prompt).ok_or_else(|| {
            Error::input(format!("the new task {} needs a `prompt`", request.task))
                .hint("write what the agent under test is told, with every value that it must enter")
        })?;
        Ok(OpenTake { task: TaskRecord { name: request.task, prompt }, role, replaces })
    }

    pub(crate) fn start_take(&mut self, request: arguments::StartTake, call: &Call) -> Result<ToolReply, Error> {
        self.resume(call)?;
        if self.session()?.is_in_setup() {
            return Err(self.out_of_order("a task's own seed is being set up"));
        }
        // `answer: []` turns a question, or a task that cannot be done, back into an ordinary task.
        let is_cleared = request.answer == Some(Vec::new());
        let accepted = request.answer.clone().filter(|accepted| !accepted.is_empty());
        let answer = accepted.map(|accept| Answer { accept, r#type: request.answer_type, ..Answer::default() });
        let expected = Expected::of(answer, request.infeasible)?;
        let after = request.after.clone();
        let take = self.take_of(request)?;
        if take.replaces {
            self.session()?.check_replaceable(&take.task.name)?;
        }
        let manifest = self.session()?.manifest();
        let is_reworded = manifest.tasks.iter().any(|old| old.name == take.task.name && *old != take.task);
        let keeps_old_answer = manifest.expected.contains_key(&take.task.name) && expected.is_none() && !is_cleared;
        if take.replaces && is_reworded && keeps_old_answer {
            let problem = format!("{} has another prompt, so what the agent must say may differ", take.task.name);
            return Err(
                Error::input(problem).hint("give `answer` or `infeasible` again, or `answer: []` for a task to do")
            );
        }
        self.take = None;
        let session = self.session()?;
        let followed = session.manifest().after.get(&take.task.name).map(|after| &after.task);
        if let Some(earlier) = after.filter(|earlier| followed != Some(earlier)) {
            session.follow(&take.task.name, &earlier)?;
        }
        session.turn_to(&take.task.name)?;
        session.begin_take()?;
        if expected.is_some() || is_cleared {
            session.expect(&take.task.name, expected);
        }
        self.take = Some(take);
        self.with_screen(json!({}), "do the task by the shortest sure route, save, and call end_take")
    }

    pub(crate) fn end_take(&mut self) -> Result<ToolReply, Error> {
        let OpenTake { task, role, replaces } =
            self.take.clone().ok_or_else(|| self.out_of_order("no take is open"))?;
        let session = self.session()?;
        session.check_crash()?;
        let seed = session.seed().expect("a take follows the seed").clone();
        let now = session.peek()?;
        let expects_reply = session.manifest().expected.contains_key(&task.name);
        let changes = self.compare(seed, now, &task.prompt, false)?;
        if role == Role::Right && !expects_reply && !changes.changes.iter().any(|change| change.task) {
            return Err(Error::new(ErrorKind::Unsound, "nothing that looks like a task has reached the disk").hint(
                "the take is still open: save, or close the dialog, and call end_take again. Some apps write only after \
                 a while, or as they quit",
            ));
        }
        let session = self.session()?;
        let mut earlier_notes = session.manifest().notes.len();
        let kept = session.end_take(role).and_then(|take| {
            if replaces {
                session.forget(&task.name);
                earlier_notes = session.manifest().notes.len();
            }
            session.keep(&take, role, &task, None)
        });
        let notes = session.manifest().notes[earlier_notes..].to_vec();
        // A cancelled call leaves the take open, so that the client can end it again.
        if !kept.as_ref().is_err_and(|error| error.is(ErrorKind::Interrupted)) {
            self.take = None;
        }
        let checkpoint = kept?;
        if replaces {
            rea_build::forget_earlier_takes(&self.capture_dir()?, &task)?;
        }
        self.undrafted.insert(task.name);
        let mut data = in_words(&changes);
        data["checkpoint"] = checkpoint.into();
        data["notes"] = notes.into();
        Ok(reply(
            data,
            "if that is what the prompt asks, call draft or record another task; if not, start_take with `replace`",
        ))
    }
}
