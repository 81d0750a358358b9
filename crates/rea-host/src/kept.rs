//! Keeping an episode: its trajectory, and beside that its grade and its end state.

use rea_core::Error;
use rea_episodes::{Ended, Keeping, Outcome, Tags};
use serde_json::{Value, json};

use crate::episode::Grade;
use crate::hosted::Hosted;
use crate::trajectory::Trajectory;

/// The longest `policy` or `group`. They are names, which tables show.
const MOST_TAG_BYTES: usize = 256;

/// Reads `episode_id`, `policy` and `group` from the body of a reset. A number counts as its digits.
pub fn read_tags(reset: &Value) -> Result<Tags, Error> {
    let read = |name: &str| match &reset[name] {
        Value::Null => Ok(None),
        Value::Number(number) => Ok(Some(number.to_string())),
        Value::String(text) if text.len() <= MOST_TAG_BYTES => Ok(Some(text.clone())),
        _ => Err(Error::input(format!("a reset's `{name}` is a text of at most {MOST_TAG_BYTES} bytes"))),
    };
    Ok(Tags { episode_id: read("episode_id")?, policy: read("policy")?, group: read("group")? })
}

/// How an episode ended.
#[derive(Clone, Copy)]
pub enum Ending<'a> {
    /// It was graded, and `truncated` if a limit ended it.
    Graded {
        /// The grade.
        grade: &'a Grade,
        /// Whether it ran out of steps or of time.
        truncated: bool,
    },
    /// Grading failed for this reason, so there is no reward.
    Ungraded(&'a str),
    /// The client left, or began another episode.
    Abandoned,
}

impl Ending<'_> {
    /// The word for it in logs, counts and files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Graded { .. } => "graded",
            Self::Ungraded(_) => "ungraded",
            Self::Abandoned => "abandoned",
        }
    }

    /// The reward, if there is one.
    pub fn reward(self) -> Option<f64> {
        if let Self::Graded { grade, .. } = self { Some(rea_check::score(&grade.checks)) } else { None }
    }
}

/// An episode that has its folder, and has not ended.
pub struct Kept {
    /// The claim on the folder.
    pub keeping: Keeping,
    /// The steps so far, in that folder.
    pub trajectory: Trajectory,
    /// The first fields of the trajectory's `extra`, which name the task and the policy.
    pub about: Value,
}

impl Kept {
    /// Writes the episode, while its computer is still there. What can be written is, even if this fails.
    pub fn finish(self, hosted: &Hosted, ending: Ending<'_>) -> Result<(), Error> {
        let Self { keeping, trajectory, mut about } = self;
        let home = hosted.computer().home();
        let mut outcome = Outcome { steps: trajectory.step_count(), home: Some(&home), ..Outcome::default() };
        about["ended"] = ending.name().into();
        about["reward"] = ending.reward().into();
        match ending {
            Ending::Graded { grade, truncated } => {
                outcome.ended = Ended::Graded;
                outcome.verdicts = &grade.checks;
                outcome.reply = grade.reply.clone();
                outcome.truncated = truncated;
                outcome.flag = grade.flag.clone();
                outcome.graded = grade.state.as_ref().filter(|state| state.is_whole).map(|state| &state.bytes[..]);
                about["passed"] = rea_check::all_pass(&grade.checks).into();
            }
            Ending::Ungraded(why) => {
                outcome.ended = Ended::Ungraded;
                outcome.error = Some(why.to_owned());
            }
            Ending::Abandoned => {}
        }
        about["truncated"] = outcome.truncated.into();
        about["error"] = json!(outcome.error);
        about["flag"] = json!(outcome.flag);
        let lacks_state = outcome.ended == Ended::Graded && outcome.graded.is_none();
        // A trajectory with no record beside it would be taken for one that an older rea wrote.
        let recorded = keeping.finish(outcome);
        trajectory.finish(about)?;
        recorded?;
        if lacks_state {
            return Err(Error::input("its end state could not be read whole, so it cannot be graded again"));
        }
        Ok(())
    }
}
