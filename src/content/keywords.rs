//! Finding keywords in what people type, in any letter case. Alternatives are written `a|b|c`.

/// Whether `word` is one of `known`.
pub fn among(word: &str, known: &str) -> bool {
    known.split('|').any(|known| known.eq_ignore_ascii_case(word))
}

/// Whether a word starts with one of `phrases`, so that `ignor` finds `ignores`.
pub fn says(text: &str, phrases: &str) -> bool {
    find(text, phrases, |before, _| !before.ends_with(char::is_alphabetic)).is_some()
}

/// Whether a word ends in one of `phrases`, so that a longbow is a bow and a bow-string is not.
pub fn names_a(text: &str, phrases: &str) -> bool {
    find(text, phrases, |_, rest| {
        !rest.starts_with(|next: char| next.is_alphanumeric() || next == '-')
    })
    .is_some()
}

/// What follows one of `phrases` where it stands as whole words, folded: the 5 of `AC5`.
pub fn following(text: &str, phrases: &str) -> Option<String> {
    let whole = |before: &str, rest: &str| {
        !before.ends_with(char::is_alphabetic) && !rest.starts_with(char::is_alphabetic)
    };
    Some(find(&super::fold(text), &super::fold(phrases), whole)?.trim().to_owned())
}

/// Whether one of `phrases` stands as whole words.
pub fn mentions(text: &str, phrases: &str) -> bool {
    following(text, phrases).is_some()
}

/// What follows the first phrase that `fits` between the text on its two sides.
fn find<'a>(text: &'a str, phrases: &str, fits: fn(&str, &str) -> bool) -> Option<&'a str> {
    for phrase in phrases.split('|').filter(|phrase| !phrase.is_empty()) {
        for (start, found) in text.as_bytes().windows(phrase.len()).enumerate() {
            if found.eq_ignore_ascii_case(phrase.as_bytes())
                && let (Some(before), Some(rest)) =
                    (text.get(..start), text.get(start + phrase.len()..))
                && fits(before, rest)
            {
                return Some(rest);
            }
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_reader_keeps_to_its_own_end_of_a_word() {
        for (text, starts, ends, whole) in [
            ("Short BOW (d6)", true, true, true),
            ("Longbow", false, true, false),
            ("Bowl", true, false, false),
            ("Bow-string", true, false, true),
            ("“bow”", true, true, true),
            ("Elbows", false, false, false),
            ("", false, false, false),
        ] {
            let found = [says, names_a, mentions].map(|reader| reader(text, "sling|bow|"));
            assert_eq!(found, [starts, ends, whole], "{text}");
        }
    }

    #[test]
    fn a_whole_word_may_have_accents_or_a_number_joined_on() {
        assert!(mentions("d6, Mêlée", "Melee"));
        assert_eq!(following("Black mace, AC5 [14]", "AC").unwrap(), "5 [14]");
    }
}
