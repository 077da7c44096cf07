//! Guessing the word that an author meant.

/// Whether two words differ by one slip: a letter added, dropped, changed or swapped.
pub fn is_slip(typed: &str, meant: &str) -> bool {
    // One slip leaves one end alone, which rules out most words cheaply.
    let (one, other) = (typed.as_bytes(), meant.as_bytes());
    let alike = |one: Option<&u8>, other: Option<&u8>| {
        one.zip(other).is_some_and(|(one, other)| one.eq_ignore_ascii_case(other))
    };
    if one.len() < 3
        || one.len().abs_diff(other.len()) > 1
        || typed == meant
        || !(alike(one.first(), other.first()) || alike(one.last(), other.last()))
    {
        return false;
    }
    let (typed, meant) = (typed.to_ascii_lowercase(), meant.to_ascii_lowercase());
    let same = typed.bytes().zip(meant.bytes()).take_while(|(one, other)| one == other).count();
    let (typed, meant) = (typed.as_bytes().split_at(same).1, meant.as_bytes().split_at(same).1);
    match (typed, meant) {
        ([], []) => false,
        ([a, b, one @ ..], [c, d, other @ ..]) if (a, b) == (d, c) && one == other => true,
        _ => [(1, 1), (1, 0), (0, 1)]
            .iter()
            .any(|&(one, other)| typed.get(one..) == meant.get(other..)),
    }
}

pub fn did_you_mean(typed: &str, known: &[&str]) -> Option<String> {
    let meant = known.iter().find(|meant| is_slip(typed, meant))?;
    Some(format!("Did you mean “{meant}”?"))
}
