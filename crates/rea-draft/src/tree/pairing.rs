//! Pairing the members of two lists by their content.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash, Hasher};
use std::time::{Duration, Instant};

use rea_view::Value;
use similar::{Algorithm, DiffOp};

use super::record::{is_prose, label, own_leaves, property_name};
use crate::reading::words::tokens;

/// A feature that more unpaired members than this have says nothing of which is which.
const COMMON: usize = 64;
/// The share of their features that two records must have in common to be one record, changed.
const ALIKE: f64 = 0.4;
const DIFF_LIMIT: Duration = Duration::from_secs(10);

/// Which members of the old list are which of the new.
#[derive(Default)]
pub(crate) struct Pairing {
    /// The same record, with other content.
    pub(crate) changed: Vec<(usize, usize)>,
    /// The same content, out of its order.
    pub(crate) moved: Vec<(usize, usize)>,
    pub(crate) removed: Vec<usize>,
    pub(crate) added: Vec<usize>,
}

fn hash_of(parts: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(parts)
}

/// Equal for equal values, whatever the order of their keys.
fn fingerprint(value: &Value) -> u64 {
    match value {
        Value::Text(text) => hash_of(text),
        Value::Map(fields) if value.tag().is_some() => hash_of([0, 1, 2].map(|at| fingerprint(&fields[at].1))),
        Value::Map(fields) => {
            fields.iter().fold(1, |sum, (key, field)| sum.wrapping_add(hash_of((key, fingerprint(field)))))
        }
        Value::List(members) => {
            let mut hasher = DefaultHasher::new();
            members.iter().for_each(|member| hasher.write_u64(fingerprint(member)));
            hasher.finish()
        }
        _ => hash_of((0, value.to_string())),
    }
}

/// Each value in the record together with the names that lead to it. A sentence counts word by word.
fn features(value: &Value, path: u64, found: &mut HashSet<u64>) {
    match value {
        Value::Text(text) if text.matches(' ').count() > 2 => {
            found.extend(tokens(text).iter().map(|it| hash_of((path, &it.word))))
        }
        Value::Map(_) if value.tag().is_some() => {
            let path = hash_of((path, value.tag(), property_name(value)));
            value.attributes().iter().for_each(|(key, attribute)| features(attribute, hash_of((path, key)), found));
            match is_prose(value) {
                true => features(&value.text().into(), path, found),
                false => value.children().iter().for_each(|child| features(child, path, found)),
            }
        }
        Value::Map(fields) => fields.iter().for_each(|(key, field)| features(field, hash_of((path, key)), found)),
        Value::List(members) => members.iter().for_each(|member| features(member, path, found)),
        _ => drop(found.insert(hash_of((path, value.plain())))),
    }
}

/// A record's name, or if it has none, all its own values that the app did not make up.
fn name_of(record: &Value) -> Vec<Value> {
    let own = || own_leaves(record).into_iter().filter(|leaf| crate::churn::of_leaf(leaf).is_none()).collect();
    label(record).map_or_else(own, |label| vec![label]).into_iter().map(|leaf| leaf.value).collect()
}

pub(crate) fn pair(old: &[Value], new: &[Value]) -> Pairing {
    let start = old.iter().zip(new).take_while(|(a, b)| a == b).count();
    let end = old[start..].iter().rev().zip(new[start..].iter().rev()).take_while(|(a, b)| a == b).count();
    let prints = |list: &[Value]| list[start..list.len() - end].iter().map(fingerprint).collect::<Vec<_>>();
    let (old_prints, new_prints) = (prints(old), prints(new));
    let mut pairing = Pairing::default();
    let mut loose: HashMap<u64, Vec<usize>> = HashMap::new();
    let mut arrivals = Vec::new();
    for step in similar::capture_diff_slices_deadline(
        Algorithm::Myers,
        &old_prints,
        &new_prints,
        Some(Instant::now() + DIFF_LIMIT),
    ) {
        if !matches!(step, DiffOp::Equal { .. }) {
            step.old_range().for_each(|at| loose.entry(old_prints[at]).or_default().push(start + at));
            arrivals.extend(step.new_range());
        }
    }
    for at in arrivals {
        match loose.get_mut(&new_prints[at]).and_then(Vec::pop) {
            Some(from) => pairing.moved.push((from, start + at)),
            None => pairing.added.push(start + at),
        }
    }
    pairing.removed = loose.into_values().flatten().collect();
    pairing.removed.sort_unstable();
    pairing.pair_alike(old, new);
    pairing
}

impl Pairing {
    fn pair_alike(&mut self, old: &[Value], new: &[Value]) {
        if self.removed.is_empty() || self.added.is_empty() {
            return;
        }
        let kind = |member: &Value| hash_of((member.tag(), property_name(member)));
        let census = |list: &[Value]| {
            let mut counts: HashMap<u64, usize> = HashMap::new();
            list.iter().for_each(|member| *counts.entry(kind(member)).or_default() += 1);
            counts
        };
        let describe = |list: &[Value], at: &usize| {
            let mut found = HashSet::new();
            if !list[*at].is_scalar() {
                features(&list[*at], 0, &mut found);
            }
            (*at, found)
        };
        let (old_kinds, new_kinds) = (census(old), census(new));
        let alone = |member: &Value| {
            member.tag().is_some() && [&old_kinds, &new_kinds].iter().all(|all| all.get(&kind(member)) == Some(&1))
        };
        let lone: HashMap<u64, usize> =
            self.removed.iter().filter(|at| alone(&old[**at])).map(|at| (kind(&old[*at]), *at)).collect();
        // The only one of its kind on both sides is the same one, whatever it holds.
        let mut scored: Vec<_> =
            self.added.iter().filter_map(|to| Some((2.0, *lone.get(&kind(&new[*to]))?, *to))).collect();
        let gone: HashMap<_, _> =
            self.removed.iter().filter(|at| !alone(&old[**at])).map(|at| describe(old, at)).collect();
        let mut holders: HashMap<u64, Vec<usize>> = HashMap::new();
        for (at, found) in &gone {
            found.iter().for_each(|feature| holders.entry(*feature).or_default().push(*at));
        }
        for (to, found) in self.added.iter().filter(|at| !alone(&new[**at])).map(|at| describe(new, at)) {
            let name = name_of(&new[to]);
            let rare =
                found.iter().filter_map(|feature| holders.get(feature)).filter(|holders| holders.len() <= COMMON);
            for from in rare.flatten().collect::<HashSet<_>>() {
                let likeness =
                    2.0 * gone[from].intersection(&found).count() as f64 / (gone[from].len() + found.len()) as f64;
                // A record that kept its name is the same one, however much else changed.
                let likeness = likeness + if !name.is_empty() && name == name_of(&old[*from]) { ALIKE } else { 0.0 };
                scored.extend(
                    (likeness >= ALIKE && kind(&old[*from]) == kind(&new[to])).then_some((likeness, *from, to)),
                );
            }
        }
        scored.sort_by(|a, b| {
            b.0.total_cmp(&a.0).then_with(|| (a.1.abs_diff(a.2), a.1, a.2).cmp(&(b.1.abs_diff(b.2), b.1, b.2)))
        });
        let (mut removed, mut added): (HashSet<_>, HashSet<_>) =
            (self.removed.iter().copied().collect(), self.added.iter().copied().collect());
        for (_, from, to) in scored {
            if removed.contains(&from) && added.remove(&to) {
                removed.remove(&from);
                self.changed.push((from, to));
            }
        }
        self.removed.retain(|at| removed.contains(at));
        self.added.retain(|at| added.contains(at));
        self.changed.sort_unstable();
        // Records that both changed and swapped places.
        let overtaken = self.changed.windows(2).filter(|pair| pair[1].1 < pair[0].1).map(|pair| pair[1]);
        self.moved.extend(overtaken);
    }
}
