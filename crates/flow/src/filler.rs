use fastrand::Rng;

/// What the `inputRandom` commands type. A number is a length.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Filler {
    Text(u16),
    Number(u16),
    Email,
    PersonName,
}

impl Filler {
    pub(crate) fn draw(self, rng: &mut Rng) -> String {
        let mut word = |length| (0..length).map(|_| rng.lowercase()).collect::<String>();
        match self {
            Self::Text(length) => word(length),
            Self::Email => format!("{}@example.com", word(8)),
            Self::PersonName => {
                let names = [5, 7].map(|length| word(1).to_uppercase() + &word(length));
                names.join(" ")
            }
            Self::Number(length) => {
                let digit = |place| rng.char(if place == 0 { '1' } else { '0' }..='9');
                (0..length).map(digit).collect()
            }
        }
    }
}
