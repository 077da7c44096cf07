//! A file made ready for the Markdown parser, with every line still at its own number.

use crate::content::range;

/// The front matter's fields, and the text with those lines left blank.
pub fn split(text: &str) -> (Vec<(String, String)>, String) {
    let text = tidy(text);
    let lines: Vec<&str> = text.lines().collect();
    let (fields, start) = front_matter(&lines).unwrap_or_default();
    let mut body = "\n".repeat(start);
    let (mut fenced, mut after_blank) = (false, true);
    for (index, line) in lines.iter().enumerate().skip(start) {
        fenced ^= line.starts_with("```") || line.starts_with("~~~");
        let underlined = lines.get(index + 1).is_some_and(|next| is_underline(next));
        // CommonMark reads an underlined `1. Gate` as a list, though its author meant a heading.
        match range::number(line).filter(|_| underlined && after_blank && !fenced) {
            Some((_, rest)) if rest.starts_with(['.', ')']) && !rest.ends_with('.') => {
                body.extend([line.strip_suffix(rest).unwrap_or_default(), "\\", rest]);
            }
            _ => body.push_str(line),
        }
        body.push('\n');
        after_blank = line.trim().is_empty() || is_underline(line);
    }
    (fields, body)
}

/// One kind of line end and of space, and no byte-order mark.
pub fn tidy(text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    text.replace('\u{feff}', "").replace('\u{a0}', " ")
}

fn is_underline(line: &str) -> bool {
    let line = line.trim_end();
    line.len() >= 3 && ['-', '='].iter().any(|mark| line.chars().all(|letter| letter == *mark))
}

/// The fields, and how many lines they take. Each item of a list repeats its key.
fn front_matter(lines: &[&str]) -> Option<(Vec<(String, String)>, usize)> {
    let first = lines.iter().position(|line| !line.trim().is_empty())?;
    if lines[first].trim() != "---" {
        return None;
    }
    let (mut fields, mut key) = (Vec::new(), "");
    for (index, line) in lines.iter().enumerate().skip(first + 1) {
        let value = match (line.trim(), line.split_once(':')) {
            ("---" | "...", _) => return Some((fields, index + 1)).filter(|_| !key.is_empty()),
            (_, Some((name, value)))
                if name.starts_with(char::is_alphabetic) && name.len() < 60 =>
            {
                key = name.trim();
                value
            }
            (item, _) if item.starts_with("- ") => &item[2..],
            (other, _) if other.is_empty() || line.starts_with([' ', '\t']) => continue,
            (comment, _) if comment.starts_with("# ") => continue,
            _ => return None,
        };
        let value = value.trim();
        let unquoted = |mark| value.strip_prefix(mark)?.strip_suffix(mark);
        let value = unquoted('"').or(unquoted('\'')).unwrap_or(value);
        if !["", "|", ">"].contains(&value) {
            fields.push((key.to_owned(), value.to_owned()));
        }
    }
    None
}
