//! What a text leaves open, which the user can settle the other way.

use super::Import;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    /// Whether the first row names the columns, or is a result.
    Header,
    /// Whether a column says how likely each row is, or how heavy.
    Weights,
}

/// How a doubt was settled.
#[derive(Clone, Debug, PartialEq)]
pub struct Guess {
    pub doubt: Doubt,
    /// Whether its claim was taken to be true.
    pub holds: bool,
    /// The row or header in question.
    pub about: String,
}

impl Doubt {
    pub const ALL: [Doubt; 2] = [Doubt::Header, Doubt::Weights];

    pub fn claim(self) -> &'static str {
        match self {
            Doubt::Header => "The first row is a header",
            Doubt::Weights => "A column gives each row's chance",
        }
    }
}

impl Import {
    /// Settles a doubt as is `likely`, unless the user has said otherwise, and keeps the answer.
    pub(super) fn guess(&mut self, doubt: Doubt, likely: bool, about: &str) -> bool {
        let holds = likely != self.overruled.contains(&doubt);
        if self.guesses.iter().all(|guess| guess.doubt != doubt) {
            self.guesses.push(Guess { doubt, holds, about: super::shortened(about, 60) });
        }
        holds
    }
}
