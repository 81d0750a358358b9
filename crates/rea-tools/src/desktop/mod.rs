//! agentenv's `computer_*` tools, on a computer's screen, mouse and keyboard. They reach nothing else.

mod arguments;
mod frames;
mod gesture;
mod held;

use std::ops::RangeInclusive;

use parking_lot::{Mutex, MutexGuard};
use rea_computer::{Chord, Computer, Motion};
use rea_core::Error;
use rmcp::model::Tool;
use schemars::JsonSchema;
use serde::Serialize;

use self::arguments::{ImageFormat, Space};
use self::frames::Frames;
use crate::toolbox::{Call, Image, ToolReply, schema};

pub use self::frames::{DISPLAY, FrameInfo, Spaces};
pub use self::gesture::{MOST_CHARACTERS, MOST_CLICKS, MOST_POINTS};

/// What the tools remember between calls.
#[derive(Default)]
pub struct Desktop {
    frames: Mutex<Frames>,
    held: Mutex<Chord>,
}

/// The reply to input.
#[derive(Serialize, JsonSchema)]
struct Acted {
    summary: String,
    applied: &'static str,
    delivery: &'static str,
    others_since_frame: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    frame: Option<FrameInfo>,
}

fn tool<Arguments: JsonSchema, Answer: JsonSchema>(name: &'static str, description: &str) -> Tool {
    Tool::new(name, description.to_owned(), schema::<Arguments>()).with_raw_output_schema(schema::<Answer>())
}

/// A number that a call may leave out, and may not put outside `range`.
fn within(name: &str, given: Option<u32>, usual: u32, range: RangeInclusive<u32>) -> Result<u32, Error> {
    let number = given.unwrap_or(usual);
    range.contains(&number).then_some(number).ok_or_else(|| {
        Error::input(format!("{name} cannot be {number}")).hint(format!(
            "it goes from {} to {}",
            range.start(),
            range.end()
        ))
    })
}

impl Desktop {
    fn frames(&self) -> MutexGuard<'_, Frames> {
        self.frames.lock()
    }

    fn held(&self) -> MutexGuard<'_, Chord> {
        self.held.lock()
    }

    /// Forgets the frames and the held keys of any episode before this one.
    pub fn enter_episode(&self, number: u64, computer: &Computer) -> Result<(), Error> {
        let mut frames = self.frames();
        if frames.episode < number {
            frames.begin_again(&computer.screen().picture()?);
            (frames.episode, *self.held()) = (number, Chord::default());
        }
        Ok(())
    }

    pub fn spaces(&self) -> Spaces {
        self.frames().spaces
    }

    pub fn set_spaces(&self, spaces: Spaces) -> Result<(), Error> {
        within("default_norm_scale", Some(spaces.default_norm_scale), 0, 1..=100_000)?;
        self.frames().spaces = spaces;
        Ok(())
    }

    fn points(&self) -> String {
        match self.spaces() {
            Spaces { default_space: Space::Frame, .. } => "Points are pixels of the latest frame.".into(),
            Spaces { default_norm_scale: end, .. } => format!("Points go from 0 to {end} across the latest frame."),
        }
    }

    /// The seven that every computer has.
    pub fn tools(&self) -> Vec<Tool> {
        let points = self.points();
        let look = format!("Take a frame of the screen, or cut a region from an earlier one. {points}");
        vec![
            tool::<arguments::Screenshot, FrameInfo>("computer_screenshot", &look),
            tool::<arguments::Click, Acted>("computer_click", &format!("Click a mouse button. {points}")),
            tool::<arguments::Drag, Acted>("computer_drag", &format!("Drag through a path. {points}")),
            tool::<arguments::Scroll, Acted>("computer_scroll", &format!("Turn the mouse wheel. {points}")),
            tool::<arguments::Type, Acted>("computer_type", "Type text into whatever has the focus."),
            tool::<arguments::Key, Acted>("computer_key", "Press keys in order, and let them go in reverse."),
            tool::<arguments::Wait, Acted>("computer_wait", "Let time pass."),
        ]
    }

    /// A new frame of the whole screen.
    pub fn look(&self, computer: &Computer) -> Result<(FrameInfo, Image), Error> {
        let (mut frames, picture) = (self.frames(), computer.screen().picture()?);
        let frame = frames.add(&picture);
        Ok((frame.info.clone(), (frame.png.clone(), "image/png")))
    }

    pub fn screenshot(&self, computer: &Computer, call: &Call) -> Result<ToolReply, Error> {
        let it: arguments::Screenshot = call.arguments()?;
        let quality = within("quality", it.quality, 80, 1..=95)?;
        if it.aim.frame_id.is_some() && it.region.is_none() {
            return Err(Error::input("`frame_id` goes only with `region`").hint("leave it out for a new frame"));
        }
        let mut frames = self.frames();
        if it.region.is_none() {
            computer.screen().note_look();
        }
        let (frame, picture) = match it.region {
            Some(region) => frames.crop(&it.aim, region)?,
            None => computer.screen().picture().map(|picture| (frames.add(&picture), picture))?,
        };
        let image = match it.format {
            ImageFormat::Png => (frame.png.clone(), "image/png"),
            ImageFormat::Jpeg => (picture.jpeg(quality as u8), "image/jpeg"),
        };
        Ok(ToolReply::new(&frame.info, Some(image)))
    }

    /// The reply to input that has been given. Its frame waits until the app is at rest, so that it shows the effect.
    pub fn acted(&self, computer: &Computer, motion: &Motion, screenshot: bool) -> Result<ToolReply, Error> {
        let summary = gesture::summary(motion);
        let look = || {
            if let Motion::Wait(_) = motion {
                computer.wait_briefly()?;
            }
            computer.wait_for_rest(&|| false)?;
            self.look(computer)
        };
        let (frame, image) = screenshot.then(look).transpose().map_err(Error::midway)?.unzip();
        Ok(ToolReply::new(
            Acted { summary, applied: "yes", delivery: "foreground", others_since_frame: 0, frame },
            image,
        ))
    }
}
