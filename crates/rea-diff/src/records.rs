//! How the records of an outline are recognised again, so that they can be paired.

use std::cell::OnceCell;
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

use foldhash::HashSet;
use foldhash::fast::FixedState;
use rea_view::Value;
use rea_view::outline::Record;

use crate::census::Census;
use crate::labels::is_address;
use crate::links::Renamed;
use crate::pairing::{Members, hash_of};
use crate::profile::Profile;
use crate::text::words::tokens;

/// At most about this many of a record's values are used to recognise it.
const MOST_FEATURES: usize = 300;

/// Pairs the records of one file.
pub(crate) struct Records<'a> {
    pub(crate) profile: &'static Profile,
    /// The outline in the old state.
    pub(crate) outline: Arc<Record>,
    /// What is usual in the old outline. It is counted when first needed.
    pub(crate) census: OnceCell<Census>,
    pub(crate) renamed: &'a Renamed,
}

impl Records<'_> {
    /// Returns the new name if `value` is a renamed record's old name, so that references to it match in both states.
    fn current<'a>(&'a self, value: &'a Value) -> &'a Value {
        if self.renamed.is_empty() {
            return value;
        }
        value.as_str().and_then(|text| self.renamed.get(text)).unwrap_or(value)
    }
}

fn hash_value(value: &Value, hasher: &mut impl Hasher) {
    match value {
        Value::Text(text) => text.hash(hasher),
        other => (0, other.to_string()).hash(hasher),
    }
}

impl Members<Arc<Record>> for Records<'_> {
    fn fingerprint(&self, member: &Arc<Record>) -> u64 {
        let mut hasher = FixedState::default().build_hasher();
        member.walk(&mut |record| {
            (&record.kind, record.children.len()).hash(&mut hasher);
            for (name, value) in &record.fields {
                name.hash(&mut hasher);
                hash_value(self.current(value), &mut hasher);
            }
        });
        hasher.finish()
    }

    fn sort(&self, member: &Arc<Record>) -> u64 {
        let address = member.fields.iter().filter(|(name, _)| is_address(name)).map(|(_, value)| value.plain());
        hash_of((&member.kind, Vec::from_iter(address)))
    }

    fn features(&self, member: &Arc<Record>) -> HashSet<u64> {
        let mut found = HashSet::default();
        member.walk(&mut |record| {
            let fields = record.fields.iter().take(MOST_FEATURES.saturating_sub(found.len()));
            for (name, value) in
                fields.filter(|(name, _)| !self.profile.is_styling(&record.kind, name) && !is_address(name))
            {
                match value.as_str() {
                    // Each word of a sentence is a feature, so that an edited sentence is still recognised.
                    Some(text) if text.matches(' ').count() > 2 => {
                        found.extend(tokens(text).iter().map(|token| hash_of(&token.word)))
                    }
                    // The field's name is left out, so that a value is recognised in another column.
                    _ if self.profile.is_faithful => {
                        found.insert(hash_of(value.plain()));
                    }
                    _ => {
                        found.insert(hash_of((name, self.current(value).plain())));
                    }
                }
            }
        });
        found
    }

    fn name(&self, member: &Arc<Record>) -> Option<u64> {
        if member.fields.iter().any(|(name, _)| is_address(name)) {
            return Some(0);
        }
        let label = self.census.get_or_init(|| Census::of(&self.outline)).label(self.profile, member);
        label.map(|(name, value)| hash_of((name, self.current(value).plain())))
    }

    fn is_known_by_place(&self, member: &Arc<Record>) -> bool {
        self.profile.is_faithful
            || self.profile.spaced.has_kind(&member.kind)
            || member.get("text").is_some() && member.fields.iter().all(|(name, _)| !name.contains('@'))
    }
}
