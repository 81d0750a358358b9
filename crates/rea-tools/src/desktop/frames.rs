//! The screenshots that an agent has been given, and how points in them map to the screen.

use std::collections::VecDeque;

use chrono::{SecondsFormat, Utc};
use rea_computer::{Picture, SCREEN};
use rea_core::{Error, ErrorKind};
use rea_evidence::Point;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::arguments::{Aim, Space};

const KEPT: usize = 64;

/// How points are read where a call does not say.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Spaces {
    pub default_space: Space,
    pub default_norm_scale: u32,
}

impl Default for Spaces {
    fn default() -> Self {
        Self { default_space: Space::Frame, default_norm_scale: 1000 }
    }
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct DisplayInfo {
    width: u16,
    height: u16,
    scale: f64,
}

pub const DISPLAY: DisplayInfo = DisplayInfo { width: SCREEN[0], height: SCREEN[1], scale: 1.0 };

/// What an agent is told of a frame.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct FrameInfo {
    summary: String,
    pub frame_id: String,
    width: u32,
    height: u32,
    display: DisplayInfo,
    captured_at: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    parent_frame_id: Option<String>,
}

pub(super) struct Frame {
    pub(super) info: FrameInfo,
    /// Where its corner is on the screen.
    corner: Point,
    /// Its pixels, which take a thirtieth of the room like this.
    pub(super) png: Vec<u8>,
}

#[derive(Default)]
pub(super) struct Frames {
    kept: VecDeque<Frame>,
    count: u64,
    pub(super) spaces: Spaces,
    /// The number of the episode that they are of.
    pub(super) episode: u64,
}

impl Frames {
    /// Keeps a picture of the whole screen.
    pub(super) fn add(&mut self, picture: &Picture) -> &Frame {
        self.keep(picture, [0, 0], Utc::now().to_rfc3339_opts(SecondsFormat::Millis, true), None)
    }

    /// Drops every frame. An agent that had one may go on pointing, at the `screen` as it is now.
    pub(super) fn begin_again(&mut self, screen: &Picture) {
        if !std::mem::take(&mut self.kept).is_empty() {
            self.add(screen);
        }
    }

    fn keep(&mut self, picture: &Picture, corner: Point, captured_at: String, parent: Option<String>) -> &Frame {
        self.count += 1;
        let (frame_id, [width, height]) = (format!("f{}", self.count), picture.size());
        let summary = match &parent {
            Some(parent) => {
                format!("{width}x{height} of {parent}. Until the next frame, points count from its corner.")
            }
            None => format!("The whole screen, {width}x{height}."),
        };
        let info =
            FrameInfo { summary, frame_id, width, height, display: DISPLAY, captured_at, parent_frame_id: parent };
        if self.kept.len() == KEPT {
            self.kept.pop_front();
        }
        self.kept.push_back(Frame { info, corner, png: picture.png() });
        &self.kept[self.kept.len() - 1]
    }

    /// The frame that is aimed at, and how many of its pixels one unit is along each axis.
    fn aimed(&self, aim: &Aim) -> Result<(&Frame, [f64; 2]), Error> {
        let found = self.kept.iter().rfind(|it| aim.frame_id.as_ref().is_none_or(|id| *id == it.info.frame_id));
        let frame = found.ok_or_else(|| {
            let problem = match &aim.frame_id {
                Some(id) => format!("the frame {id:?} is not one of the last {KEPT} of this episode"),
                None => "a point refers to a frame, and there is none yet".into(),
            };
            Error::new(ErrorKind::StaleFrame, problem).hint("call computer_screenshot, and take the point from that")
        })?;
        let scale = super::within("norm_scale", aim.norm_scale, self.spaces.default_norm_scale, 1..=100_000)?;
        let unit = |side: u32| match aim.space.unwrap_or(self.spaces.default_space) {
            Space::Frame => 1.0,
            Space::Norm => f64::from(side) / f64::from(scale),
        };
        Ok((frame, [unit(frame.info.width), unit(frame.info.height)]))
    }

    /// Where a point of a frame is on the screen.
    pub(super) fn locate(&self, aim: &Aim, point: [f64; 2]) -> Result<Point, Error> {
        let (frame, units) = self.aimed(aim)?;
        let is_norm = aim.space.unwrap_or(self.spaces.default_space) == Space::Norm;
        let axis = |at: usize, side: u32| {
            let (pixels, side) = (point[at] * units[at], f64::from(side));
            // The scale's own end stands for the last pixel.
            let is_inside = pixels >= 0.0 && (pixels < side || is_norm && pixels < side + 1e-6);
            is_inside.then(|| frame.corner[at] + pixels.min(side - 1.0) as i32)
        };
        let found = axis(0, frame.info.width).zip(axis(1, frame.info.height));
        found.map(Point::from).ok_or_else(|| frame.outside(&format!("the point {point:?}")))
    }

    /// Where a point of the screen is in a frame, and whether it is inside it.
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
        let (captured_at, parent) = (frame.info.captured_at.clone(), frame.info.frame_id.clone());
        Ok((self.keep(&part, corner, captured_at, Some(parent)), part))
    }
}

impl Frame {
    fn outside(&self, what: &str) -> Error {
        let FrameInfo { frame_id, width, height, .. } = &self.info;
        Error::new(ErrorKind::OutOfBounds, format!("{what} is outside the frame {frame_id}, which is {width}x{height}"))
            .hint("points count from the corner of the latest frame, unless frame_id names another")
    }
}
