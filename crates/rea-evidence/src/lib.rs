//! States, the content store, the capture format and its evidence id.

mod advice;
mod answer;
mod capture;
mod desk;
mod disk;
mod error;
mod limits;
mod lock;
mod manifest;
mod names;
mod private;
mod progress;
mod readers;
mod reply;
mod side;
mod software;
mod state;
mod step;
mod store;
mod versions;
mod writer;

pub use capture::Capture;
pub use disk::{check_contained, open_plainly, remove_tree, write_atomically};
pub use error::{Error, IoContext};
pub use limits::Limits;
pub use manifest::{
    Activity, Checkpoint, DconfChange, Distribution, Identity, Manifest, Package, Role, TaskRecord, Window,
    WindowEvent, Write,
};
pub use names::{DCONF_FILE, check_name, file_name, is_hidden, is_within, name_to_os, os_to_name, relative_path};
pub use progress::Progress;
pub use side::{DATABASE_MAGIC, JOURNALS, Side, side_file};
#[doc(hidden)]
pub use side::{lock_names, side_names};
pub use state::{Entry, State};
pub use step::{Action, Button, Direction, Point, Step, WindowMatch};
pub use store::{Digester, sha256_hex};
pub use writer::CaptureWriter;
#[doc(hidden)]
pub use {
    advice::Advice,
    answer::{Answer, AnswerType},
    desk::{Desk, Launch, When},
    disk::{check_writable, folder_of},
    lock::{Lock, Purpose},
    names::typed_path,
    private::PrivateFolder,
    readers::NamedReader,
    reply::{ANSWER_FORMS, Expected, Reply, ReplyBy},
    software::{AptSource, Deb, Software},
    versions::Stored,
    writer::{move_capture, remove_capture},
};
