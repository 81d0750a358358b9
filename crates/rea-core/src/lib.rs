//! What every crate needs: the error type, limits, progress, and file operations that leave nothing half done.

mod clock;
mod disk;
mod error;
mod limits;
mod lock;
mod names;
mod private;
mod progress;
mod suggest;
pub mod text;
mod versions;

pub use clock::now;
pub use disk::{UNFINISHED, check_contained, check_writable, folder_of, open_plainly, remove_tree, write_atomically};
pub use error::{Error, ErrorKind, IoContext};
pub use limits::{Limits, STACK_BYTES};
pub use lock::{Lock, Purpose, busy};
pub use names::{check_name, file_name, is_hidden, is_within, name_to_os, os_to_name, relative_path, typed_path};
pub use private::PrivateFolder;
pub use progress::Progress;
pub use suggest::{did_you_mean, nearest};
pub use versions::Stored;
