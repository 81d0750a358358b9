//! The tools that look at the screen and give input. All input is played as recorded steps, so a replay does the same.

use rea_core::{Error, ErrorKind};
use rea_evidence::Step;
use rea_tools::{Call, ToolReply};
use serde_json::{Value, json};

use crate::arguments;
use crate::looking::truncated;
use crate::reply::reply;
use crate::work::Work;

/// The most lines of the accessibility tree that one reply has.
const MOST_TREE_LINES: usize = 400;

impl Work {
    /// Builds a reply from `data`, with the titles of the open windows and a new frame.
    pub(crate) fn with_screen(&mut self, mut data: Value, next: &str) -> Result<ToolReply, Error> {
        let computer = self.session()?.computer().clone();
        let (frame, image) = self.desktop.look(&computer)?;
        data["windows"] = computer.screen().windows()?.into_iter().map(|shown| shown.window.title).collect();
        data["frame_id"] = frame.id().into();
        Ok(ToolReply { image: Some(image), ..reply(data, next) })
    }

    /// Performs `steps` as part of the setup or of the open take.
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

    pub(crate) fn steps(&mut self, request: arguments::Steps) -> Result<ToolReply, Error> {
        self.play(&request.steps)?;
        let data = json!({"done": request.steps.len()});
        if request.screenshot == Some(false) {
            Ok(reply(data, self.next()))
        } else {
            self.with_screen(data, self.next())
        }
    }

    pub(crate) fn tree(&mut self, request: arguments::Tree) -> Result<ToolReply, Error> {
        let computer = self.session()?.computer().clone();
        let sight = computer.look_around(self.limits.wait())?;
        let words = request.containing.unwrap_or_default().to_lowercase();
        let mut lines = Vec::new();
        for element in sight.elements() {
            let indent = if words.is_empty() { " ".repeat(element.depth) } else { String::new() };
            let states = String::from_iter(element.states.iter().map(|state| format!(", {state}")));
            let line = format!("{indent}{element}{states}");
            if line.to_lowercase().contains(&words) || element.text.to_lowercase().contains(&words) {
                lines.push(line);
            }
        }
        let next = if !sight.is_complete() {
            "an app did not answer in time, so this may lack some of it; call again"
        } else if sight.elements().is_empty() {
            "no window has an accessibility tree, so point at pixels"
        } else if lines.len() > MOST_TREE_LINES {
            "give `containing` to see the rest"
        } else {
            "give a name or some content as a step's `text`, with its `role`"
        };
        Ok(reply(json!({"tree": truncated(lines, MOST_TREE_LINES)}), next))
    }

    /// Runs one of the basic `computer_*` tools, such as `computer_click`.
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
