//! The reply of every tool that gives input.

use rea_computer::{Computer, Motion};
use rea_core::Error;
use schemars::JsonSchema;
use serde::Serialize;

use super::frames::FrameInfo;
use super::state::Desktop;
use crate::toolbox::{Image, ToolReply};

/// The reply to input.
#[derive(Serialize, JsonSchema)]
pub(super) struct Acted {
    summary: String,
    applied: &'static str,
    delivery: &'static str,
    others_since_frame: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    frame: Option<FrameInfo>,
}

impl Desktop {
    /// Builds the reply for a `motion` that has been performed, with a new frame if `screenshot` is set.
    pub fn acted(&self, computer: &Computer, motion: &Motion, screenshot: bool) -> Result<ToolReply, Error> {
        let seen = if screenshot { Some(self.look_after(computer, motion).map_err(Error::midway)?) } else { None };
        let (frame, image) = seen.unzip();
        let acted =
            Acted { summary: summary(motion), applied: "yes", delivery: "foreground", others_since_frame: 0, frame };
        Ok(ToolReply::new(acted, image))
    }

    /// Takes a frame once the app is at rest, so that the frame shows the effect of `motion`.
    fn look_after(&self, computer: &Computer, motion: &Motion) -> Result<(FrameInfo, Image), Error> {
        if let Motion::Wait(_) = motion {
            computer.wait_briefly()?;
        }
        computer.wait_for_rest(&|| false)?;
        self.look(computer)
    }
}

/// Describes a performed motion in one sentence.
fn summary(motion: &Motion) -> String {
    match motion {
        Motion::Move(at) => format!("Moved the pointer to {at:?} of the screen."),
        Motion::Click { at, .. } => format!("Clicked at {at:?} of the screen."),
        Motion::Button { down, .. } => format!("The button is {}.", if *down { "down" } else { "up" }),
        Motion::Drag { path, .. } => format!("Dragged from {:?} to {:?}.", path[0], path[path.len() - 1]),
        Motion::Scroll { at, .. } => format!("Scrolled at {at:?} of the screen."),
        Motion::Type(text) => format!("Typed {} characters.", text.chars().count()),
        Motion::Key { chord, .. } => format!("Pressed {chord}."),
        Motion::Hold { down: false, .. } => "Let the keys go.".into(),
        Motion::Hold { chord, .. } | Motion::HoldFor { chord, .. } => format!("Held {chord} down."),
        Motion::Wait(time) => format!("Waited {} ms.", time.as_millis()),
    }
}
