//! What the apps' accessibility trees (AT-SPI) say is on the screen. The init reads them, in `init::accessibility`.

pub(crate) mod element;
mod looking;
pub(crate) mod rect;
pub(crate) mod roles;
pub(crate) mod sight;
