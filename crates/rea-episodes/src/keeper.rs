//! Writing episodes into a folder.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use parking_lot::Mutex;
use rea_bundle::Bundle;
use rea_check::Verdict;
use rea_core::{Error, IoContext, Stored, check_writable, now};
use rea_evidence::Reply;

use crate::end::End;
use crate::id::{check_id, new_id};
use crate::record::{Ended, Grade, RECORD, Record, grader_digest};
use crate::seed::Seed;
use crate::start::{Start, split_instance};
use crate::store::{Store, write_whole};

/// What a client says of an episode as it begins.
#[derive(Debug, Clone, Default)]
pub struct Tags {
    /// The name of the episode's folder. With none, rea makes one.
    pub episode_id: Option<String>,
    /// What plays it.
    pub policy: Option<String>,
    /// The rollouts that it will be compared with.
    pub group: Option<String>,
}

/// How an episode ended. The default is one that was abandoned.
#[derive(Debug, Clone, Default)]
pub struct Outcome<'a> {
    /// Whether it was graded.
    pub ended: Ended,
    /// The verifier's verdicts, if it was.
    pub verdicts: &'a [Verdict],
    /// The agent's answer, or that it declined.
    pub reply: Reply,
    /// How many steps the agent took.
    pub steps: usize,
    /// Whether it ran out of steps or of time.
    pub truncated: bool,
    /// Why it was graded as it stood.
    pub flag: Option<String>,
    /// Why it could not be graded.
    pub error: Option<String>,
    /// The state that was graded, as the host writes it to `REA_HOST_KEEP`. It must list the whole home.
    pub graded: Option<&'a [u8]>,
    /// The computer's home on this machine, for the changed files that the verifier did not fetch.
    pub home: Option<&'a Path>,
}

/// A start that is in the store, with the bundle that it is of.
struct KeptStart {
    bundle: Bundle,
    digest: String,
    seed: Seed,
    grader: String,
}

/// Starts by their bundle's folder, and their task or instance.
type KeptStarts = HashMap<(PathBuf, String), Arc<KeptStart>>;

/// Keeps episodes in a folder. Its clones, and other programs, may write there at the same time.
#[derive(Clone)]
pub struct Keeper {
    dir: PathBuf,
    starts: Arc<Mutex<KeptStarts>>,
}

/// An episode that has begun. If it is dropped unfinished, its folder is told as half written.
pub struct Keeping {
    keeper: Keeper,
    bundle: Bundle,
    /// The task, or an instance such as `add-item/17`.
    name: String,
    record: Record,
}

impl Keeper {
    /// Fails if episodes could not be written in `dir`, which need not exist yet.
    pub fn open(dir: &Path) -> Result<Self, Error> {
        check_writable(dir)?;
        Ok(Self { dir: dir.to_owned(), starts: Arc::default() })
    }

    /// Refuses an id that is malformed or taken. It lets a caller fail before it boots a computer.
    pub fn check_free(&self, id: &str) -> Result<(), Error> {
        check_id(id)?;
        if self.dir.join(id).exists() { Err(taken(id)) } else { Ok(()) }
    }

    /// Makes the folder of an episode of `task`, which may be an instance such as `add-item/17`.
    pub fn begin(&self, bundle: &Bundle, task: &str, tags: Tags) -> Result<Keeping, Error> {
        let episode_id = tags.episode_id.unwrap_or_else(new_id);
        check_id(&episode_id)?;
        let bundle = bundle.frozen()?;
        let dir = self.dir.join(&episode_id);
        fs::create_dir_all(&self.dir).doing("create", &self.dir)?;
        match fs::create_dir(&dir) {
            Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => return Err(taken(&episode_id)),
            made => made.doing("create", &dir)?,
        }
        let (template, index) = split_instance(task);
        let record = Record {
            format: Stored::Episode.format(),
            episode_id,
            bundle: Some(bundle.facts().name.clone()),
            task: template.to_owned(),
            index,
            policy: tags.policy,
            group: tags.group,
            began: now(),
            ..Record::default()
        };
        Ok(Keeping { keeper: self.clone(), bundle, name: task.to_owned(), record })
    }

    /// Stores what `name` starts from, once for each export.
    fn start_of(&self, bundle: &Bundle, name: &str) -> Result<Arc<KeptStart>, Error> {
        let key = (bundle.dir().to_owned(), name.to_owned());
        let store = Store::of(&self.dir);
        let known = self.starts.lock().get(&key).cloned();
        // Someone may have moved the folder away while the pool ran, so the store is asked too.
        if let Some(known) = known.filter(|it| it.bundle.shares_sources_with(bundle) && store.get(&it.digest).is_ok()) {
            return Ok(known);
        }
        let (task, index) = split_instance(name);
        let (digest, seed) = Start::keep(&store, bundle, task, index)?;
        let kept = Arc::new(KeptStart { bundle: bundle.clone(), digest, seed, grader: grader_digest(bundle, task)? });
        let mut starts = self.starts.lock();
        starts.retain(|(dir, _), other| dir != bundle.dir() || other.bundle.shares_sources_with(bundle));
        starts.insert(key, kept.clone());
        Ok(kept)
    }
}

fn taken(id: &str) -> Error {
    Error::input(format!("an episode {id} is kept already"))
        .hint("give each episode an `episode_id` of its own, or none")
}

impl Keeping {
    /// The episode's id.
    pub fn id(&self) -> &str {
        &self.record.episode_id
    }

    /// The episode's folder, in which its trajectory belongs too.
    pub fn dir(&self) -> PathBuf {
        self.keeper.dir.join(self.id())
    }

    /// Stores the end state, and then writes `episode.json`. If only the state cannot be stored, the rest is written
    /// before the error is returned.
    pub fn finish(self, outcome: Outcome<'_>) -> Result<(), Error> {
        let file = self.dir().join(RECORD);
        let Outcome { ended, verdicts, reply, steps, truncated, flag, error, graded, home } = outcome;
        let mut record = Record { ended, reply, steps, truncated, flag, error, ..self.record };
        let mut grader = None;
        let stored = self.keeper.start_of(&self.bundle, &self.name).and_then(|start| {
            grader = Some(start.grader.clone());
            record.start = Some(start.digest.clone());
            if let Some(graded) = graded {
                let store = Store::of(&self.keeper.dir);
                record.end = Some(store.put_json(&End::keep(&store, &start.seed, graded, home)?)?);
            }
            Ok(())
        });
        if ended == Ended::Graded {
            record.grade = Some(Grade::of(grader, verdicts));
        }
        let text = serde_json::to_string_pretty(&record).expect("a value can be written") + "\n";
        write_whole(&file, text.as_bytes())?;
        stored.map_err(|error| error.prefixed("its end state is not kept: "))
    }
}
