//! The arguments of agentenv's `computer_*` tools. The doc comments here go into the schemas that an agent reads.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum Space {
    #[default]
    Frame,
    Norm,
}

#[derive(Debug, Clone, Copy, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum Button {
    #[default]
    Left,
    Middle,
    Right,
    Back,
    Forward,
}

#[derive(Debug, Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum Direction {
    Up,
    Down,
    Left,
    Right,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum ImageFormat {
    #[default]
    Png,
    Jpeg,
}

/// How a call's points are to be read.
#[derive(Debug, Default, Deserialize, JsonSchema)]
pub(super) struct Aim {
    /// The frame that points refer to; the latest if left out.
    pub(super) frame_id: Option<String>,
    /// `frame` counts pixels; `norm` counts from 0 to norm_scale across the frame.
    pub(super) space: Option<Space>,
    pub(super) norm_scale: Option<u32>,
}

/// Declares the struct for a tool's arguments. A `plain` struct has only the listed fields, an `input` struct also has
/// `screenshot`, and a `pointing` struct has `screenshot` and the fields of [`Aim`].
macro_rules! arguments {
    ($kind:ident $name:ident { $($(#[$about:meta])* $field:ident: $type:ty,)* }) => {
        arguments!(@$kind $name { $($(#[$about])* $field: $type,)* });
    };
    (@pointing $name:ident { $($fields:tt)* }) => {
        arguments!(@input $name { $($fields)* #[serde(flatten)] aim: Aim, });
    };
    (@input $name:ident { $($fields:tt)* }) => {
        arguments!(@plain $name {
            $($fields)*
            /// Also return a new frame.
            #[serde(default)]
            screenshot: bool,
        });
    };
    (@plain $name:ident { $($(#[$about:meta])* $field:ident: $type:ty,)* }) => {
        #[derive(Debug, Deserialize, JsonSchema)]
        #[serde(deny_unknown_fields)]
        pub(super) struct $name {
            $($(#[$about])* pub(super) $field: $type,)*
        }
    };
}

arguments!(plain Screenshot {
    /// [x0, y0, x1, y1], the end excluded: returns that part of an earlier frame, and takes no new one.
    region: Option<[f64; 4]>,
    #[serde(default)]
    format: ImageFormat,
    /// For JPEG, from 1 to 95.
    quality: Option<u32>,
    #[serde(flatten)]
    aim: Aim,
});

arguments!(pointing Click {
    /// Leave out both x and y to click where the pointer is.
    x: Option<f64>,
    y: Option<f64>,
    #[serde(default)]
    button: Button,
    /// From 1 to 3; 2 is a double click.
    count: Option<u32>,
    /// Keys held meanwhile, such as ["Control"].
    #[serde(default)]
    modifiers: Vec<String>,
});

arguments!(pointing Drag {
    /// From 2 to 50 points, each [x, y].
    path: Vec<[f64; 2]>,
    #[serde(default)]
    button: Button,
    /// 500 if left out; at most 10000.
    duration_ms: Option<u32>,
    #[serde(default)]
    modifiers: Vec<String>,
});

arguments!(pointing Scroll {
    direction: Direction,
    x: Option<f64>,
    y: Option<f64>,
    /// Notches of the wheel, from 1 to 100; 3 if left out.
    amount: Option<u32>,
    #[serde(default)]
    modifiers: Vec<String>,
});

arguments!(input Type {
    /// Up to 10000 characters. A newline presses Enter, and a tab presses Tab.
    text: String,
});

arguments!(input Key {
    /// One chord of W3C key values, such as ["Control", "s"], ["Enter"] or ["ArrowDown"].
    keys: Vec<String>,
    /// From 1 to 100.
    repeat: Option<u32>,
});

arguments!(input Wait {
    /// 1000 if left out; at most 60000.
    ms: Option<u32>,
});

arguments!(pointing PointerMove {
    x: f64,
    y: f64,
});

arguments!(pointing PointerButton {
    #[serde(default)]
    button: Button,
    x: Option<f64>,
    y: Option<f64>,
});

arguments!(plain PointerPosition {
    #[serde(flatten)]
    aim: Aim,
});

arguments!(plain PointerList {});

arguments!(input KeyboardDown {
    keys: Vec<String>,
    /// Release them after this long, at most 10000. If left out they stay down.
    hold_ms: Option<u32>,
});

arguments!(input KeyboardUp {
    /// All that are held, if left out.
    keys: Option<Vec<String>>,
});
