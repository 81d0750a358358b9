"""Files read as typed JSON, with the standard library. The generic views must match the Rust ones in `rea-view`."""
