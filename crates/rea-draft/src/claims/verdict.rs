//! What a rule may say of a change.

/// How much a change that is free sets free.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reach {
    /// That field of that record, or that record.
    Own,
    /// That field in every record of the kind.
    Kind,
    /// The same, and each field whose name begins with the same so many bytes.
    Below(usize),
    /// Every record of the kind, whole.
    Whole,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ruling {
    /// It is one of the things to do.
    Asked,
    /// It comes with one of those, and is a part of that goal.
    Along,
    /// Any save does it. It earns nothing, and the guard expects it.
    Kept,
    /// A setting that the app wrote out unasked. It may be missing, but not otherwise.
    Optional,
    Free(Reach),
    /// The author is asked. It holds the guess: whether it is required.
    Unsure(bool),
}

impl Ruling {
    /// Whether a goal is made of it, or may be.
    pub(crate) fn is_wanted(self) -> bool {
        matches!(self, Self::Asked | Self::Along | Self::Unsure(_))
    }
}
