//! Routing each of the page's calls to the part that does it. They serve the page alone, and may change with it.

use std::sync::Arc;

use rea_build::Label;
use rea_core::{Error, ErrorKind, IoContext};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::episodes::Episodes;
use crate::live::{Event, Live};
use crate::overview::Overview;
use crate::recorder::Recorder;
use crate::reviewing::Reviews;
use crate::shared::Shared;
use crate::shipping;
use crate::trying::Trier;

/// How the files begin that the page may fetch: PNG, and JPEG.
const PICTURES: [&[u8]; 2] = [b"\x89PNG", b"\xff\xd8\xff"];

pub(crate) enum Answer {
    Json(Value),
    Bytes(Vec<u8>),
}

/// The body of a call.
struct Body(Value);

fn malformed(cause: serde_json::Error) -> Error {
    Error::input(cause)
}

impl Body {
    fn whole<T: DeserializeOwned>(&self) -> Result<T, Error> {
        T::deserialize(&self.0).map_err(malformed)
    }

    fn field<T: DeserializeOwned>(&self, name: &str) -> Result<T, Error> {
        T::deserialize(&self.0[name]).map_err(malformed)
    }

    fn text(&self, name: &str) -> Result<&str, Error> {
        self.0[name].as_str().ok_or_else(|| Error::input(format!("the call needs a text `{name}`")))
    }

    fn label(&self) -> Result<Label, Error> {
        let why = Some(self.text("why")?.trim().to_owned()).filter(|why| !why.is_empty());
        Ok(Label { passes: self.field("passes")?, why })
    }
}

pub(crate) struct Studio {
    shared: Arc<Shared>,
    overview: Arc<Overview>,
    recorder: Arc<Recorder>,
    reviews: Reviews,
    trier: Arc<Trier>,
    episodes: Arc<Episodes>,
}

impl Studio {
    pub(crate) fn new(shared: Shared) -> Self {
        let shared = Arc::new(shared);
        Self {
            overview: Arc::new(Overview::new(shared.clone())),
            recorder: Arc::new(Recorder::new(shared.clone())),
            reviews: Reviews::new(shared.clone()),
            trier: Arc::new(Trier::new(shared.clone())),
            episodes: Arc::new(Episodes::new(shared.clone())),
            shared,
        }
    }

    pub(crate) fn close(&self) -> Result<(), Error> {
        self.shared.jobs.close();
        self.trier.close();
        self.recorder.close()
    }

    fn status(&self) -> Value {
        // The jobs are read first, so that one which has ended is never shown beside the state from before it.
        let jobs = self.shared.jobs.describe();
        json!({
            "folder": self.shared.folder.root.to_string_lossy(),
            "has_reviewer": self.shared.reviewer.is_some(),
            "jobs": jobs,
            "recording": self.recorder.describe(),
            "attempt": self.trier.describe(),
        })
    }

    fn live(&self, body: &Body) -> Result<&Live, Error> {
        Ok(if body.text("computer")? == "record" { &self.recorder.live } else { &self.trier.live })
    }

    fn picture(&self, name: &str) -> Result<Vec<u8>, Error> {
        let file = self.shared.folder.resolve(name)?;
        let bytes = if file.is_file() { std::fs::read(&file).doing("read", &file)? } else { Vec::new() };
        let is_picture = PICTURES.iter().any(|start| bytes.starts_with(start));
        if is_picture { Ok(bytes) } else { Err(Error::input(format!("{name} is not a picture"))) }
    }

    /// Refuses work that would read or write a capture while takes are being added to it.
    fn check_not_recording(&self, body: &Body) -> Result<(), Error> {
        if self.recorder.describe()["place"] == body.text("place")? {
            return Err(Error::input("this capture is being recorded").hint("finish it first, under Record"));
        }
        Ok(())
    }

    pub(crate) fn call(&self, name: &str, body: &[u8]) -> Result<Answer, Error> {
        let body = &Body(serde_json::from_slice(body).map_err(malformed)?);
        if ["draft", "vary", "export", "witness", "regrade"].contains(&name) {
            self.check_not_recording(body)?;
        }
        Ok(match name {
            "screen" => Answer::Bytes(self.live(body)?.screen(body.text("seen")?)?),
            "picture" => Answer::Bytes(self.picture(body.text("path")?)?),
            "report" => Answer::Bytes(shipping::report(&self.shared, body.text("place")?)?),
            _ => Answer::Json(self.call_for_json(name, body)?),
        })
    }

    fn call_for_json(&self, name: &str, body: &Body) -> Result<Value, Error> {
        let Self { shared, overview, recorder, reviews, trier, episodes } = self;
        match name {
            "status" => Ok(self.status()),
            "stop" => {
                shared.jobs.stop(body.field("job")?);
                Ok(Value::Null)
            }
            "input" => self.live(body)?.give(&body.field::<Vec<Event>>("events")?).map(|()| Value::Null),
            "overview" => Ok(overview.list()),
            "check" => overview.check(),

            "apps" => Ok(json!(rea_computer::find_apps(&shared.system, ""))),
            "record" => recorder.start(&body.whole()?),
            "record-more" => recorder.resume(body.text("place")?),
            "restart" => recorder.restart(&body.whole()?),
            "take-seed" => recorder.take_seed(),
            "own-start" => recorder.own_start(body.whole()?),
            "begin-take" => recorder.begin_take(body.whole()?),
            "chain" => recorder.chain(body.whole()?),
            "peek" => recorder.peek(),
            "end-take" => recorder.end_take(body.whole()?),
            "keep-take" => recorder.keep_take(),
            "drop-take" => recorder.drop_take(),
            "finish" => recorder.finish(),

            "task" => reviews.show(&body.whole()?),
            "version" => reviews.version(&body.whole()?),
            "preview" => reviews.preview(&body.whole()?),
            "decide" => reviews.decide(body.whole()?),
            "audit" => reviews.audit(&body.whole()?),
            "changes" => reviews.changes(&body.whole()?, body.text("state")?),
            "ask-reviewer" => reviews.ask_reviewer(&body.whole()?),

            "try" => trier.start(body.whole()?),
            "grade" => trier.grade(body.whole()?),
            "keep-attempt" => trier.keep(body.label()?),
            "end-attempt" => trier.stop(),

            "draft" => shipping::draft(shared, body.text("place")?, vec![body.field("task")?]),
            "instances" => shipping::instances(shared, &body.whole()?),
            "save-template" => {
                shipping::save_template(shared, &body.whole()?, body.text("version")?, body.text("text")?)
            }
            "vary" => shipping::vary(shared, body.whole()?, body.field("count")?),
            "export" => shipping::export(shared, body.whole()?),
            "witness" => shipping::witness(shared, body.whole()?),
            "witnessed" => shipping::witnessed(shared, &body.whole()?),

            "count" => episodes.count(body.0["again"] == true),
            "stats" => Ok(episodes.stats()),
            "group" => episodes.group(body.whole()?),
            "groups" => Ok(episodes.groups(&body.whole()?)),
            "ask-opinions" => episodes.ask_opinions(body.whole()?),
            "label" => episodes.label(body.whole()?, body.text("group")?, body.label()?),
            "regrade" => episodes.regrade(body.whole()?, body.field("flags")?),
            "episode" => episodes.episode(body.text("episode")?),
            "evidence" => episodes.evidence(body.text("episode")?),
            _ => Err(Error::new(ErrorKind::NotFound, format!("there is no call `{name}`"))),
        }
    }
}
