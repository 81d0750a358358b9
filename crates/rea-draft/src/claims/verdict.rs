//! What a rule may say of a change.

/// How much a guard ignores because of one free change.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reach {
    /// Only the changed field of the changed record, or only the record if it was added, removed or moved.
    Own,
    /// The changed field, in every record of its kind.
    Kind,
    /// Every field whose name starts with this many bytes of the changed field's name, in every record of the kind.
    Below(usize),
    /// Every record of the changed record's kind, with all of its content.
    Whole,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ruling {
    /// The change is one of the things that the task asks for.
    Asked,
    /// The change comes with an `Asked` change, and is a part of that change's goal.
    Along,
    /// Any save makes this change. It earns nothing, and the guard expects it.
    Kept,
    /// A setting that the app wrote out unasked. It may be missing, but may not have another value.
    Optional,
    Free(Reach),
    /// The author is asked whether the change is required. The value is the guessed answer.
    Unsure(bool),
}

impl Ruling {
    /// Whether the change is part of a goal, or may become so by the author's answer.
    pub(crate) fn is_wanted(self) -> bool {
        matches!(self, Self::Asked | Self::Along | Self::Unsure(_))
    }
}
