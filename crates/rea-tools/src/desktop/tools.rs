//! The list of the basic tools, and `computer_screenshot`.

use rea_computer::Computer;
use rea_core::Error;
use rmcp::model::Tool;
use schemars::JsonSchema;

use super::acted::Acted;
use super::arguments::{self, ImageFormat, Space};
use super::bounds::within;
use super::frames::FrameInfo;
use super::state::Desktop;
use crate::schema::schema;
use crate::toolbox::{Call, ToolReply};

/// Declares a tool, with the schema of `Arguments` for its input and that of `Output` for its result.
pub(super) fn tool<Arguments: JsonSchema, Output: JsonSchema>(name: &'static str, description: &str) -> Tool {
    Tool::new(name, description.to_owned(), schema::<Arguments>()).with_raw_output_schema(schema::<Output>())
}

impl Desktop {
    /// Returns the sentence of a tool's description that explains the default coordinate system.
    pub(super) fn describe_points(&self) -> String {
        let spaces = self.spaces();
        match spaces.default_space {
            Space::Frame => "Points are pixels of the latest frame.".into(),
            Space::Norm => format!("Points go from 0 to {} across the latest frame.", spaces.default_norm_scale),
        }
    }

    /// Lists the seven basic tools, which every agentenv computer has.
    pub fn tools(&self) -> Vec<Tool> {
        let points = self.describe_points();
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

    /// Runs `computer_screenshot`, which takes a new frame or crops an earlier one.
    pub fn screenshot(&self, computer: &Computer, call: &Call) -> Result<ToolReply, Error> {
        let given: arguments::Screenshot = call.arguments()?;
        let quality = within("quality", given.quality.unwrap_or(80), 1..=95)?;
        if given.aim.frame_id.is_some() && given.region.is_none() {
            return Err(Error::input("`frame_id` goes only with `region`").hint("leave it out for a new frame"));
        }
        let mut frames = self.frames.lock();
        let (frame, picture) = match given.region {
            Some(region) => frames.crop(&given.aim, region)?,
            None => {
                computer.screen().note_look();
                let picture = computer.screen().picture()?;
                (frames.add(&picture), picture)
            }
        };
        let image = match given.format {
            ImageFormat::Png => (frame.png.clone(), "image/png"),
            ImageFormat::Jpeg => (picture.jpeg(quality as u8), "image/jpeg"),
        };
        Ok(ToolReply::new(&frame.info, Some(image)))
    }
}
