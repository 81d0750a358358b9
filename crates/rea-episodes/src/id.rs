//! An episode's id, which is also the name of its folder.

use rea_core::{Error, now};

const MOST_BYTES: usize = 128;

/// Makes an id that sorts by time, and that no other machine will make.
pub fn new_id() -> String {
    format!("{}-{:012x}", now().replace(['-', ':', 'Z'], ""), fastrand::u64(..1 << 48))
}

/// Refuses an id that could not name a folder beside the others.
pub fn check_id(id: &str) -> Result<(), Error> {
    let is_allowed = |letter: char| letter.is_ascii_alphanumeric() || "-_.:+=".contains(letter);
    let starts_well = id.starts_with(|letter: char| letter.is_ascii_alphanumeric());
    if starts_well && id.len() <= MOST_BYTES && id.chars().all(is_allowed) {
        return Ok(());
    }
    Err(Error::input(format!("{:?} cannot be an `episode_id`", &id[..id.floor_char_boundary(MOST_BYTES)]))
        .hint(format!("use up to {MOST_BYTES} letters, digits and any of -_.:+=, and begin with a letter or a digit")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_id_cannot_lead_out_of_the_folder_or_name_the_store() {
        for id in ["", "..", "../x", "a/b", "_store", "a@seed", &"x".repeat(129)] {
            assert!(check_id(id).is_err(), "{id}");
        }
        for id in [&new_id(), "run-7.step_3", "0b9f6a52-77c1-4d0e-9d51-3a1f0c6e8b24"] {
            assert!(check_id(id).is_ok(), "{id}");
        }
    }
}
