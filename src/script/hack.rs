//! Checking a hack, for scripts.

use crate::engine::{Hack, readable};

/// What the editor would list for a hack, one line each: `Line 6: …`.
///
/// # Errors
/// Says why, if the text is empty, is not text or is past the limit.
pub fn hack_problems(markdown: &str) -> Result<Vec<String>, String> {
    let hack = Hack::new("hack", readable(markdown).map_err(|why| why.to_string())?);
    Ok(hack.problems().iter().map(|problem| problem.to_string().replace('\n', " ")).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    const TINY: &str = "# Tiny\n\n## Character\n- STR: 12\n- HP: 3\n- Gear: Pike (d8)\n";

    #[test]
    fn each_problem_names_its_line_and_a_sound_hack_has_none() {
        assert_eq!(hack_problems(TINY), Ok(Vec::new()));
        let problems = hack_problems(&TINY.replace("d8", "d8, Bulkey")).unwrap();
        assert!(matches!(&problems[..], [only] if only.starts_with("Line 6: “Bulkey”")));
    }

    #[test]
    fn what_is_no_hack_at_all_is_refused() {
        for (text, why) in
            [(" \n", "no text"), ("PK\0", "not a text"), (&"a".repeat(3 << 20), "2 MB")]
        {
            assert!(hack_problems(text).unwrap_err().contains(why));
        }
    }
}
