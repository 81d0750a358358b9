//! Building and keeping the root file systems that computers run.

mod bootstrap;
mod cache;
mod failure;
mod fake_root;
mod install;
mod provide;
mod recipe;
mod release;
mod tree;
mod vendor;

pub use cache::{Cache, Root};
pub use install::source_files;
pub use provide::provide;
pub use release::{check_package_name, resolve_base};
pub use vendor::{read_deb, read_source};
