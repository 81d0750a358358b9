//! Seeing and acting. All input goes through the recording, so what an agent does is what a replay will.

use rea_core::{Error, ErrorKind};
use rea_evidence::Step;
use rea_tools::{Call, ToolReply};
use serde_json::{Value, json};

use crate::arguments;
use crate::workshop::{Work, reply};

impl Work {
    /// A reply with the titles of the open windows and a new frame.
    pub(crate) fn with_screen(&mut self, mut data: Value, next: &str) -> Result<ToolReply, Error> {
        let computer = self.session()?.computer().clone();
        let (frame, image) = self.desktop.look(&computer)?;
        data["windows"] = computer.screen().windows()?.into_iter().map(|shown| shown.window.title).collect();
        data["frame_id"] = frame.frame_id.into();
        Ok(ToolReply { image: Some(image), ..reply(data, next) })
    }

    fn play(&mut self, steps: &[Step]) -> Result<(), Error> {
        if !self.session()?.is_in_setup() && self.take.is_none() {
            return Err(self.out_of_order("no take is open, so this would not be recorded"));
        }
        let session = self.session()?;
        let played = session.play(steps).and_then(|()| session.check_crash());
        played.map_err(|error| match error.kind() {
            ErrorKind::Input => error.or_hint("no step was done; mend that one, and call again"),
            _ => error.midway().only_hint("the steps before were done; look at the screen, and go on from there"),
        })
    }

    pub(crate) fn steps(&mut self, it: arguments::Steps) -> Result<ToolReply, Error> {
        self.play(&it.steps)?;
        let data = json!({"done": it.steps.len()});
        if it.screenshot == Some(false) { Ok(reply(data, self.next())) } else { self.with_screen(data, self.next()) }
    }

    /// One of the tools that `rea serve` has too.
    pub(crate) fn act(&mut self, call: &Call) -> Result<ToolReply, Error> {
        if self.desktop.tools().iter().all(|tool| tool.name != call.tool) {
            return Err(call.unknown());
        }
        let computer = self.session()?.computer().clone();
        let Some((gesture, screenshot)) = self.desktop.gesture(&computer, call)? else {
            return self.desktop.screenshot(&computer, call);
        };
        match &gesture.steps()[..] {
            [] => computer.perform(&gesture, &|| false)?,
            steps => self.play(steps)?,
        }
        self.desktop.acted(&computer, &gesture.motion, screenshot)
    }
}
