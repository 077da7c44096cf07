//! Typed verbs. Each part of the app and each game declares an enum of what can be asked of it.
//!
//! An [`Action`] is a verb written out as words, which is how a widget carries it and a timer or a
//! waiting question saves it. So the words and their order are a saved format.

use super::{Action, Played, Sheet, Span, edit::typed_number, refuse};
use std::ops::Deref;

pub trait Verb: Sized {
    /// Written out, with nobody to do it.
    fn action(&self) -> Action;

    /// `None` if the action is some other enum's. A word that does not fit its field is refused.
    fn read(action: &Action) -> Played<Option<Self>>;

    fn by(&self, sheet: &Sheet) -> Action {
        self.action().of(&sheet.id)
    }

    /// Whether the action is one of these, sound or not.
    fn knows(action: &Action) -> bool;

    /// The verb, if the action is a sound one of these.
    fn of(action: &Action) -> Option<Self> {
        Self::read(action).ok().flatten()
    }

    /// Like `read`, where no other enum could know it.
    fn only(action: &Action) -> Played<Self> {
        match Self::read(action)? {
            Some(verb) => Ok(verb),
            None => unknown_verb(action),
        }
    }
}

/// The answer to a verb that nothing knows, which the random-play test looks for.
pub fn unknown_verb<T>(action: &Action) -> Played<T> {
    refuse(&format!("Nothing here knows how to “{}”.", action.verb))
}

/// A field of a verb.
pub trait Word: Sized {
    /// `None` is left off the end, where a control may add its value.
    fn written(&self) -> Option<String>;
    fn read(word: Option<&str>) -> Played<Self>;
}

/// A field of a verb that may take several words, as a struct of `fields!` does.
pub trait Field: Sized {
    fn write(&self, words: &mut Vec<Option<String>>);
    fn take(words: &mut std::slice::Iter<String>) -> Played<Self>;
}

impl<W: Word> Field for W {
    fn write(&self, words: &mut Vec<Option<String>>) {
        words.push(self.written());
    }

    fn take(words: &mut std::slice::Iter<String>) -> Played<Self> {
        W::read(words.next().map(String::as_str))
    }
}

/// What a field, stepper, switch or menu adds when it is used. It is a verb's last field.
#[derive(Clone, Debug, PartialEq)]
pub struct Given(Option<String>);

impl Given {
    pub const LATER: Given = Given(None);

    pub fn now(value: impl ToString) -> Self {
        Given(Some(value.to_string()))
    }

    pub fn is_given(&self) -> bool {
        self.0.is_some()
    }
}

impl Deref for Given {
    type Target = str;

    fn deref(&self) -> &str {
        self.0.as_deref().unwrap_or_default()
    }
}

impl Word for Given {
    fn written(&self) -> Option<String> {
        self.0.clone()
    }

    fn read(word: Option<&str>) -> Played<Self> {
        Ok(Given(word.map(str::to_owned)))
    }
}

impl Word for String {
    fn written(&self) -> Option<String> {
        Some(self.clone())
    }

    fn read(word: Option<&str>) -> Played<Self> {
        Ok(word.unwrap_or_default().to_owned())
    }
}

impl Word for i64 {
    fn written(&self) -> Option<String> {
        Some(self.to_string())
    }

    fn read(word: Option<&str>) -> Played<Self> {
        typed_number(word.unwrap_or_default())
    }
}

/// A place in a list.
impl Word for usize {
    fn written(&self) -> Option<String> {
        Some(self.to_string())
    }

    fn read(word: Option<&str>) -> Played<Self> {
        let word = word.unwrap_or_default();
        word.parse().or_else(|_| refuse(&format!("“{word}” is not a place in a list.")))
    }
}

impl Word for bool {
    fn written(&self) -> Option<String> {
        self.then(|| "on".to_owned())
    }

    fn read(word: Option<&str>) -> Played<Self> {
        Ok(!matches!(word, None | Some("" | "0" | "off")))
    }
}

/// The ids of some sheets.
impl Word for Vec<String> {
    fn written(&self) -> Option<String> {
        Some(self.join(" "))
    }

    fn read(word: Option<&str>) -> Played<Self> {
        Ok(word.unwrap_or_default().split_whitespace().map(str::to_owned).collect())
    }
}

impl Word for Span {
    fn written(&self) -> Option<String> {
        (*self as usize).written()
    }

    fn read(word: Option<&str>) -> Played<Self> {
        let span = Span::ALL.get(usize::read(word)?);
        span.map_or_else(|| refuse("That is not a round, a turn or a day."), |span| Ok(*span))
    }
}

/// One verb held by another, with nobody to do it: its name, or a JSON list if it has fields.
impl Word for Action {
    fn written(&self) -> Option<String> {
        if self.args.is_empty() {
            return Some(self.verb.clone());
        }
        serde_json::to_string(&[std::slice::from_ref(&self.verb), &self.args].concat()).ok()
    }

    fn read(word: Option<&str>) -> Played<Self> {
        let word = word.unwrap_or_default();
        let words: Vec<String> = serde_json::from_str(word).unwrap_or_default();
        Ok(match words.split_first() {
            Some((verb, args)) => args.iter().fold(Action::from_words(verb, &[]), Action::with),
            None => Action::from_words(word, &[]),
        })
    }
}

impl<V: Verb> From<V> for Action {
    fn from(verb: V) -> Action {
        verb.action()
    }
}

impl<T: Word> Word for Option<T> {
    fn written(&self) -> Option<String> {
        self.as_ref()?.written()
    }

    fn read(word: Option<&str>) -> Played<Self> {
        word.filter(|word| !word.is_empty()).map(|word| T::read(Some(word))).transpose()
    }
}

impl Action {
    /// For `verbs!`.
    pub fn from_words(verb: &str, words: &[Option<String>]) -> Action {
        let length = words.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
        let mut action = Action::default();
        verb.clone_into(&mut action.verb);
        action.args = words[..length].iter().map(|word| word.clone().unwrap_or_default()).collect();
        action
    }
}

/// Declares an enum of verbs, each with its saved name.
///
/// ```text
/// verbs! {
///     pub enum Edit {
///         Score { name: String, to: Given } = "edit.score",
///         Swap = "edit.swap",
///     }
/// }
/// ```
macro_rules! verbs {
    (
        $(#[$about:meta])*
        $seen:vis enum $name:ident {
            $($(#[$note:meta])* $verb:ident $({ $($field:ident: $kind:ty),* $(,)? })? = $saved:literal),* $(,)?
        }
    ) => {
        $(#[$about])*
        #[derive(Clone, Debug, PartialEq)]
        $seen enum $name {
            $($(#[$note])* $verb $({ $($field: $kind),* })?),*
        }

        impl $crate::rules::Verb for $name {
            #[allow(unused_mut, reason = "some enums have no fields")]
            fn action(&self) -> $crate::rules::Action {
                let mut words = Vec::new();
                let saved = match self {
                    $($name::$verb $({ $($field),* })? => {
                        $($($crate::rules::Field::write($field, &mut words);)*)?
                        $saved
                    })*
                };
                $crate::rules::Action::from_words(saved, &words)
            }

            fn knows(action: &$crate::rules::Action) -> bool {
                [$($saved),*].contains(&action.verb.as_str())
            }

            #[allow(unused_mut, unused_variables, reason = "some enums have no fields")]
            fn read(action: &$crate::rules::Action) -> $crate::rules::Played<Option<Self>> {
                let mut words = action.args.iter();
                Ok(Some(match action.verb.as_str() {
                    $($saved => $name::$verb $({ $($field: $crate::rules::Field::take(&mut words)?),* })?,)*
                    _ => return Ok(None),
                }))
            }
        }
    };
}
pub(crate) use verbs;

/// Declares a struct that a verb carries as one word for each of its fields, in order.
macro_rules! fields {
    (
        $(#[$about:meta])*
        $seen:vis struct $name:ident { $($(#[$note:meta])* $field:ident: $kind:ty),* $(,)? }
    ) => {
        $(#[$about])*
        #[derive(Clone, Debug, PartialEq)]
        $seen struct $name {
            $($(#[$note])* pub $field: $kind),*
        }

        impl $crate::rules::Field for $name {
            fn write(&self, words: &mut Vec<Option<String>>) {
                $($crate::rules::Field::write(&self.$field, words);)*
            }

            fn take(words: &mut std::slice::Iter<String>) -> $crate::rules::Played<Self> {
                Ok($name { $($field: $crate::rules::Field::take(words)?),* })
            }
        }
    };
}
pub(crate) use fields;

/// Declares a field that is one of a few saved words.
macro_rules! choices {
    ($(#[$about:meta])* $seen:vis enum $name:ident { $($choice:ident = $saved:literal),* $(,)? }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        $seen enum $name {
            $($choice),*
        }

        impl $name {
            pub fn word(self) -> &'static str {
                match self {
                    $($name::$choice => $saved),*
                }
            }
        }

        impl $crate::rules::Word for $name {
            fn written(&self) -> Option<String> {
                Some(self.word().to_owned())
            }

            fn read(word: Option<&str>) -> $crate::rules::Played<Self> {
                match word.unwrap_or_default() {
                    $($saved => Ok($name::$choice),)*
                    word => $crate::rules::refuse(&format!(
                        "“{word}” is none of {}.",
                        [$($saved),*].join(", ")
                    )),
                }
            }
        }
    };
}
pub(crate) use choices;

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Edit, Referee};

    verbs! {
        enum Sample {
            Bare = "bare",
            Each { name: String, by: i64, place: usize, ids: Vec<String>, span: Span } = "each",
            Gaps { place: Option<usize>, on: bool, to: Given } = "gaps",
            Holding { held: Action, label: String } = "holding",
            Swing { blow: Blow, times: i64 } = "swing",
        }
    }

    fields! {
        struct Blow {
            sure: bool,
            hand: Hand,
        }
    }

    choices! {
        enum Hand {
            Left = "left",
            Right = "right",
        }
    }

    fn words(verb: &str, args: &[&str]) -> Action {
        args.iter().fold(Action::new(verb), Action::with)
    }

    #[test]
    fn a_verb_is_written_as_its_saved_words_and_read_back() {
        let ids = vec!["a".to_owned(), "b".to_owned()];
        let each = Sample::Each { name: "HP".into(), by: -2, place: 3, ids, span: Span::Day };
        let gaps = |place, on, to| Sample::Gaps { place, on, to };
        let holding = |held| Sample::Holding { held, label: "Nap".into() };
        for (verb, written) in [
            (Sample::Bare, words("bare", &[])),
            (
                Sample::Swing { blow: Blow { sure: false, hand: Hand::Right }, times: 2 },
                words("swing", &["", "right", "2"]),
            ),
            (each, words("each", &["HP", "-2", "3", "a b", "2"])),
            (gaps(None, false, Given::LATER), words("gaps", &[])),
            (gaps(Some(0), true, Given::LATER), words("gaps", &["0", "on"])),
            (gaps(None, false, Given::now("")), words("gaps", &["", "", ""])),
            (holding(words("rest", &[])), words("holding", &["rest", "Nap"])),
            (
                holding(words("do", &["A \"nap\""])),
                words("holding", &[r#"["do","A \"nap\""]"#, "Nap"]),
            ),
        ] {
            assert_eq!(verb.action(), written);
            assert_eq!(Sample::read(&written), Ok(Some(verb)));
        }
    }

    #[test]
    fn a_control_adds_the_last_field() {
        let set = |to| Edit::Score { name: "HP".into(), to };
        assert_eq!(Edit::of(&set(Given::LATER).action().with(4)), Some(set(Given::now(4))));
    }

    #[test]
    fn a_word_that_does_not_fit_is_refused_and_anothers_verb_is_passed_over() {
        let why = |verb, args| Referee::only(&words(verb, args)).unwrap_err().to_string();
        assert_eq!(
            why("referee.add-foes", &["two", "Rat"]),
            "“two” is not a whole number of up to nine digits."
        );
        assert_eq!(why("referee.timer", &["-1", "3"]), "“-1” is not a place in a list.");
        assert_eq!(why("referee.pass", &["3"]), "That is not a round, a turn or a day.");
        assert_eq!(why("bare", &[]), "Nothing here knows how to “bare”.");
        assert_eq!(Referee::read(&words("bare", &[])), Ok(None));
        let third_hand = Sample::read(&words("swing", &["on", "third", "2"]));
        assert_eq!(third_hand.unwrap_err().to_string(), "“third” is none of left, right.");
    }
}
