//! The screenshots that an agent has been given, and how points in them map to the screen.

use std::collections::VecDeque;

use chrono::{SecondsFormat, Utc};
use rea_computer::Picture;
use rea_core::{Error, ErrorKind};
use rea_evidence::Point;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::arguments::{Aim, Space};
use super::bounds::within;

/// How many of the latest frames a call can refer to.
const KEPT: usize = 64;

/// The coordinate system for calls that do not name one.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Spaces {
    pub(super) default_space: Space,
    pub(super) default_norm_scale: u32,
}

impl Default for Spaces {
    fn default() -> Self {
        Self { default_space: Space::Frame, default_norm_scale: 1000 }
    }
}

/// The size and scale of the screen.
#[derive(Debug, Clone, Copy, Serialize, JsonSchema)]
pub struct DisplayInfo {
    width: u16,
    height: u16,
    scale: f64,
}

impl DisplayInfo {
    /// Describes a screen of this width and height.
    pub fn of([width, height]: [u16; 2]) -> Self {
        Self { width, height, scale: 1.0 }
    }
}

/// What an agent is told of a frame.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct FrameInfo {
    summary: String,
    frame_id: String,
    width: u32,
    height: u32,
    display: DisplayInfo,
    captured_at: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    parent_frame_id: Option<String>,
}

impl FrameInfo {
    /// Returns the id by which later calls refer to this frame.
    pub fn id(&self) -> &str {
        &self.frame_id
    }
}

/// A screenshot, or a cropped part of one, that an agent has been given.
pub(super) struct Frame {
    pub(super) info: FrameInfo,
    /// The position of the frame's top left corner on the screen.
    corner: Point,
    /// The image as a PNG file, which takes a thirtieth of the memory of raw pixels.
    pub(super) png: Vec<u8>,
}

#[derive(Default)]
pub(super) struct Frames {
    kept: VecDeque<Frame>,
    count: u64,
    pub(super) spaces: Spaces,
    /// The number of the episode in which the kept frames were taken.
    pub(super) episode: u64,
}

impl Frames {
    /// Keeps a picture of the whole screen.
    pub(super) fn add(&mut self, picture: &Picture) -> &Frame {
        let display = DisplayInfo::of(picture.size().map(|side| side as u16));
        self.keep(picture, display, [0, 0], Utc::now().to_rfc3339_opts(SecondsFormat::Millis, true), None)
    }

    /// Drops every frame. If there was any, `screen` becomes the latest frame, so that an agent's points stay valid.
    pub(super) fn begin_again(&mut self, screen: &Picture) {
        if !std::mem::take(&mut self.kept).is_empty() {
            self.add(screen);
        }
    }

    fn keep(
        &mut self,
        picture: &Picture,
        display: DisplayInfo,
        corner: Point,
        captured_at: String,
        parent: Option<String>,
    ) -> &Frame {
        self.count += 1;
        let frame_id = format!("f{}", self.count);
        let [width, height] = picture.size();
        let summary = match &parent {
            Some(parent) => {
                format!("{width}x{height} of {parent}. Until the next frame, points count from its corner.")
            }
            None => format!("The whole screen, {width}x{height}."),
        };
        let info = FrameInfo { summary, frame_id, width, height, display, captured_at, parent_frame_id: parent };
        if self.kept.len() == KEPT {
            self.kept.pop_front();
        }
        self.kept.push_back(Frame { info, corner, png: picture.png() });
        &self.kept[self.kept.len() - 1]
    }

    /// Returns the frame that `aim` refers to, and the size of one coordinate unit in pixels along x and y.
    fn aimed(&self, aim: &Aim) -> Result<(&Frame, [f64; 2]), Error> {
        let found = self.kept.iter().rfind(|frame| aim.frame_id.as_ref().is_none_or(|id| *id == frame.info.frame_id));
        let frame = found.ok_or_else(|| {
            let problem = match &aim.frame_id {
                Some(id) => format!("the frame {id:?} is not one of the last {KEPT} of this episode"),
                None => "a point refers to a frame, and there is none yet".into(),
            };
            Error::new(ErrorKind::StaleFrame, problem).hint("call computer_screenshot, and take the point from that")
        })?;
        let scale = within("norm_scale", aim.norm_scale.unwrap_or(self.spaces.default_norm_scale), 1..=100_000)?;
        let unit = |side: u32| match aim.space.unwrap_or(self.spaces.default_space) {
            Space::Frame => 1.0,
            Space::Norm => f64::from(side) / f64::from(scale),
        };
        Ok((frame, [unit(frame.info.width), unit(frame.info.height)]))
    }

    /// Converts a point of a frame to a point of the screen.
    pub(super) fn locate(&self, aim: &Aim, point: [f64; 2]) -> Result<Point, Error> {
        let (frame, units) = self.aimed(aim)?;
        let is_norm = aim.space.unwrap_or(self.spaces.default_space) == Space::Norm;
        let axis = |at: usize, side: u32| {
            let pixels = point[at] * units[at];
            let side = f64::from(side);
            // In normalized coordinates the maximum, such as 1000, is allowed and means the last pixel.
            let is_inside = pixels >= 0.0 && (pixels < side || is_norm && pixels < side + 1e-6);
            is_inside.then(|| frame.corner[at] + pixels.min(side - 1.0) as i32)
        };
        let found = axis(0, frame.info.width).zip(axis(1, frame.info.height));
        found.map(Point::from).ok_or_else(|| frame.outside(&format!("the point {point:?}")))
    }

    /// Converts a point of the screen to a frame's coordinates, and says whether the point is inside that frame.
    pub(super) fn place(&self, aim: &Aim, point: Point) -> Result<([f64; 2], bool), Error> {
        if self.kept.is_empty() && aim.frame_id.is_none() {
            return Ok((point.map(f64::from), true));
        }
        let (frame, units) = self.aimed(aim)?;
        let [x, y] = [0, 1].map(|at| point[at] - frame.corner[at]);
        let is_inside = (0..frame.info.width as i32).contains(&x) && (0..frame.info.height as i32).contains(&y);
        Ok(([f64::from(x) / units[0], f64::from(y) / units[1]], is_inside))
    }

    /// Keeps a part of an earlier frame as a frame of its own.
    pub(super) fn crop(&mut self, aim: &Aim, region: [f64; 4]) -> Result<(&Frame, Picture), Error> {
        let (frame, units) = self.aimed(aim)?;
        let [left, top, right, bottom] = [0, 1, 2, 3].map(|at| (region[at] * units[at % 2] + 1e-6).floor());
        if left < 0.0 || top < 0.0 || right > frame.info.width.into() || bottom > frame.info.height.into() {
            return Err(frame.outside(&format!("the region {region:?}")));
        }
        if right <= left || bottom <= top {
            return Err(Error::input(format!("the region {region:?} is empty")).hint("give it as [x0, y0, x1, y1]"));
        }
        let whole = Picture::of_png(&frame.png).expect("a frame holds the PNG that was made of it");
        let part = whole.crop([left, top, right, bottom].map(|edge| edge as u32));
        let corner = [frame.corner[0] + left as i32, frame.corner[1] + top as i32];
        let captured_at = frame.info.captured_at.clone();
        let parent = frame.info.frame_id.clone();
        let display = frame.info.display;
        Ok((self.keep(&part, display, corner, captured_at, Some(parent)), part))
    }
}

impl Frame {
    fn outside(&self, what: &str) -> Error {
        let FrameInfo { frame_id, width, height, .. } = &self.info;
        Error::new(ErrorKind::OutOfBounds, format!("{what} is outside the frame {frame_id}, which is {width}x{height}"))
            .hint("points count from the corner of the latest frame, unless frame_id names another")
    }
}
