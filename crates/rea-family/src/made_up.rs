//! Lifelike names, addresses and companies, from the `fake` crate.

use fake::Fake;
use fake::faker::address::en as address;
use fake::faker::company::en as company;
use fake::faker::internet::en as internet;
use fake::faker::lorem::en as lorem;
use fake::faker::name::en as name;
use fake::faker::phone_number::en as phone;
use fake::rand::SeedableRng;
use fake::rand::rngs::StdRng;
use rea_core::Error;

type Maker = fn(&mut StdRng) -> String;

const KINDS: [(&str, Maker); 14] = [
    ("name", |dice| name::Name().fake_with_rng(dice)),
    ("first_name", |dice| name::FirstName().fake_with_rng(dice)),
    ("last_name", |dice| name::LastName().fake_with_rng(dice)),
    ("company", |dice| company::CompanyName().fake_with_rng(dice)),
    ("industry", |dice| company::Industry().fake_with_rng(dice)),
    ("profession", |dice| company::Profession().fake_with_rng(dice)),
    ("street", street),
    ("city", city),
    ("state", |dice| address::StateName().fake_with_rng(dice)),
    ("country", |dice| address::CountryName().fake_with_rng(dice)),
    ("postcode", |dice| address::PostCode().fake_with_rng(dice)),
    ("email", |dice| internet::SafeEmail().fake_with_rng(dice)),
    ("phone", |dice| phone::CellNumber().fake_with_rng(dice)),
    ("sentence", |dice| lorem::Sentence(4..9).fake_with_rng(dice)),
];

/// The crate puts a space before an ending such as "ville".
fn city(dice: &mut StdRng) -> String {
    let name: String = address::CityName().fake_with_rng(dice);
    name.rsplit_once(' ').map_or(name.clone(), |(stem, ending)| format!("{stem}{ending}"))
}

fn street(dice: &mut StdRng) -> String {
    let number: u16 = (1..1000).fake_with_rng(dice);
    format!("{number} {}", address::StreetName().fake_with_rng::<String, _>(dice))
}

/// A kind of made-up text, such as `company`.
#[derive(Debug, Clone, Copy)]
pub(crate) struct MadeUp(Maker);

impl MadeUp {
    pub(crate) fn called(kind: &str) -> Result<Self, Error> {
        KINDS.iter().find(|(name, _)| *name == kind).map(|(_, maker)| Self(*maker)).ok_or_else(|| {
            let names = KINDS.map(|(name, _)| name).join(", ");
            Error::input(format!("`fake` has no kind `{kind}`")).hint(format!("it has {names}"))
        })
    }

    /// Returns a text that depends only on `dice`.
    pub(crate) fn text(self, dice: u64) -> String {
        self.0(&mut StdRng::seed_from_u64(dice))
    }
}

/// Whether one text holds the other, so that a search or a reader could take one for the other.
pub(crate) fn overlap(one: &str, other: &str) -> bool {
    let (one, other) = (one.to_lowercase(), other.to_lowercase());
    one.contains(&other) || other.contains(&one)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// An update of `fake` or of `rand` that fails this gives every `--seed` other instances.
    #[test]
    fn made_up_text_stays_the_same() {
        let params = serde_json::json!({"who": {"fake": "name"}, "firm": {"fake": "company"}});
        let family: crate::Family =
            serde_json::from_value(serde_json::json!({"params": params, "prompt": "{{ who }} of {{ firm }}"})).unwrap();
        assert_eq!(family.draws(1, 0).unwrap()[0].prompt, "Grant Kertzmann of Breitenberg Inc");
        assert!(MadeUp::called("firm").unwrap_err().with_hints().contains("company"));
    }
}
