//! Markdown as a flat list of headings, lines, grids and code.

use std::mem::take;
use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use super::TREASURE_LABELS;
use super::inline::{self, Inline};
use crate::content::{among, grid, range};

const MAX_CELLS: usize = 1_000_000;

pub struct Block {
    pub line: usize,
    pub kind: Kind,
}

pub enum Kind {
    /// One in a quote or a list is at [`ASIDE`].
    Heading {
        level: u8,
        text: Inline,
    },
    /// `item` is set for a list item's first line, which starts with its number if it has one.
    Text {
        text: Inline,
        depth: u8,
        quoted: bool,
        item: bool,
    },
    /// Each row with its line.
    Grid(Vec<(usize, Vec<Inline>)>),
    Code {
        tag: String,
        text: String,
    },
}

/// The level of a heading that is no part of the outline.
pub const ASIDE: u8 = 7;

#[derive(Default)]
struct Reader<'a> {
    source: &'a str,
    line_starts: Vec<usize>,
    blocks: Vec<Block>,
    text: Inline,
    /// Where the text being gathered starts.
    start: Option<usize>,
    heading: Option<u8>,
    /// For each numbered list, its first number and its next.
    lists: Vec<Option<(u64, u64)>>,
    item: bool,
    quotes: usize,
    bold: usize,
    /// Where each open link's words start, and its address.
    links: Vec<(usize, String)>,
    rows: Vec<(usize, Vec<Inline>)>,
    after_break: bool,
}

pub fn read(source: &str) -> Result<Vec<Block>, String> {
    if cells(source) > MAX_CELLS {
        return Err("This has more than the limit of 1,000,000 table cells.".into());
    }
    let line_starts = source.match_indices('\n').map(|(at, _)| at + 1).collect();
    let mut reader = Reader { source, line_starts, ..Reader::default() };
    let options =
        Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_HEADING_ATTRIBUTES;
    for (event, bytes) in Parser::new_ext(source, options).into_offset_iter() {
        reader.event(event, bytes);
    }
    Ok(reader.blocks)
}

/// The parser pads short rows to the header's width, so a small file can ask for a vast table.
fn cells(source: &str) -> usize {
    let (mut cells, mut width) = (0_usize, 0);
    for line in source.lines().map(|line| line.trim_start_matches([' ', '\t', '>'])) {
        if line.is_empty() {
            width = 0;
        } else if grid::is_rule(line) {
            width = width.max(line.matches('|').count());
        }
        cells = cells.saturating_add(width);
    }
    cells
}

fn without_comments(html: &str) -> String {
    let (mut kept, mut rest) = (String::new(), html);
    while let Some((before, comment)) = rest.split_once("<!--")
        && let Some((_, after)) = comment.split_once("-->")
    {
        kept.push_str(before);
        rest = after;
    }
    kept + rest
}

fn is_web(address: &str) -> bool {
    address.starts_with("https://") || address.starts_with("http://")
}

impl<'a> Reader<'a> {
    fn line_at(&self, byte: usize) -> usize {
        self.line_starts.partition_point(|start| *start <= byte) + 1
    }

    fn from(&self, byte: usize) -> &'a str {
        self.source.get(byte..).unwrap_or_default()
    }

    fn before(&self, byte: usize) -> &'a str {
        self.source.get(..byte).unwrap_or_default()
    }

    fn event(&mut self, event: Event, bytes: Range<usize>) {
        if take(&mut self.after_break) {
            self.next_line(self.from(bytes.start));
        }
        match event {
            Event::Start(tag) => self.open(tag, bytes),
            Event::End(tag) => self.close(tag, bytes),
            Event::Text(words) | Event::Code(words) => {
                let escaped = self.before(bytes.start).ends_with('\\');
                if escaped && words.starts_with(['[', ']', ':', '{']) {
                    self.text.mark("\\");
                }
                self.words(&words, bytes.start);
            }
            Event::Html(html) => self.words(&html, bytes.start),
            Event::InlineHtml(html) => self.html(&html, bytes.start),
            Event::SoftBreak => self.after_break = true,
            Event::HardBreak if self.is_splittable() => self.end_text(),
            Event::HardBreak => self.text.words.push(' '),
            _ => {}
        }
    }

    fn words(&mut self, words: &str, at: usize) {
        self.start.get_or_insert(at);
        self.text.words.push_str(words);
    }

    fn html(&mut self, html: &str, at: usize) {
        if self.heading.is_some() && (html.starts_with("<a ") || html == "</a>") {
            self.text.anchors.extend(html.split('"').nth(1).map(|id| (0..0, id.to_owned())));
        } else if !self.rows.is_empty() && html.starts_with("<br") {
            // A cell has no other way to break a line.
            self.words(" ", at);
        } else {
            self.words(&without_comments(html), at);
        }
    }

    fn is_splittable(&self) -> bool {
        self.heading.is_none() && self.bold == 0 && self.links.is_empty()
    }

    /// Joins a wrapped line on, unless it is a field, a table's next row or prose after a treasure.
    fn next_line(&mut self, next: &str) {
        let is_row = range::leading(next.trim_start_matches('*')).is_some_and(|(from, _, rest)| {
            match range::leading(&self.text.words) {
                Some((_, to, _)) => from == to + 1 || (from > to && rest.starts_with(['.', ':'])),
                None => from <= 2 && self.text.words.ends_with([':', ')']),
            }
        });
        if self.is_splittable()
            && (is_row || inline::starts_field(next) || self.ends_treasure(next))
        {
            self.end_text();
        } else {
            self.text.words.push(' ');
        }
    }

    /// Whether a treasure's list is over, so that the next sentence is not stashed with it.
    fn ends_treasure(&self, next: &str) -> bool {
        let Some((name, list)) = inline::label(&self.text.words) else { return false };
        let last = list.split_whitespace().next_back().unwrap_or("and");
        let goes_on = last.ends_with([',', ';', '*']) || among(last, "and|or|a|an|the|of|with|in");
        among(name, TREASURE_LABELS) && !goes_on && next.starts_with(char::is_uppercase)
    }

    /// Whether this emphasis is really two signs of multiplication, as in `2d6*10 or d4*100`.
    fn multiplies(&self, bytes: &Range<usize>) -> bool {
        self.before(bytes.start).ends_with(char::is_alphanumeric)
            && self.from(bytes.start + 1).starts_with(char::is_numeric)
    }

    /// Whether this heading is really a paragraph with a rule close beneath it.
    fn is_ruled_off(&self, bytes: &Range<usize>) -> bool {
        let written = self.source.get(bytes.clone()).unwrap_or_default().trim_end();
        let Some((text, _)) = written.rsplit_once('\n').filter(|_| written.ends_with('-')) else {
            return false;
        };
        text.contains('\n')
            || text.ends_with('.')
            || inline::label(text).is_some_and(|(name, _)| name.starts_with("Exit"))
    }

    fn open(&mut self, tag: Tag, bytes: Range<usize>) {
        match tag {
            Tag::Emphasis if self.multiplies(&bytes) => self.words("*", bytes.start),
            Tag::Emphasis | Tag::Strikethrough | Tag::TableCell => {}
            Tag::Strong => {
                self.bold += 1;
                if self.bold == 1 && self.links.is_empty() {
                    self.text.mark("**");
                }
            }
            Tag::Link { dest_url, .. } => {
                if is_web(&dest_url) {
                    // Bold cannot reach across a link.
                    self.text.mark(if self.bold > 0 { "**[" } else { "[" });
                }
                self.links.push((self.text.words.len(), dest_url.into_string()));
            }
            Tag::Image { .. } => {}
            Tag::TableHead | Tag::TableRow => {
                self.rows.push((self.line_at(bytes.start), Vec::new()));
            }
            // An item's number waits for its first paragraph.
            Tag::Paragraph if self.item => {}
            block => {
                self.end_text();
                self.open_block(block, bytes);
            }
        }
    }

    fn open_block(&mut self, tag: Tag, bytes: Range<usize>) {
        match tag {
            Tag::Heading { level, id, .. } if !self.is_ruled_off(&bytes) => {
                let aside = self.quotes > 0 || !self.lists.is_empty();
                self.heading = Some(if aside { ASIDE } else { level as u8 });
                self.text.anchors.extend(id.map(|id| (0..0, id.into_string())));
            }
            Tag::BlockQuote(_) => self.quotes += 1,
            Tag::List(first) => self.lists.push(first.map(|first| (first, first))),
            Tag::Item => {
                self.item = true;
                let written = range::number(self.from(bytes.start).trim_start());
                if let Some(Some((first, next))) = self.lists.last_mut() {
                    // Markdown lets every item have the first one's number.
                    let written = written.map(|(number, _)| u64::from(number.unsigned_abs()));
                    let number = written.filter(|number| number != first).unwrap_or(*next);
                    *next = number + 1;
                    self.words(&format!("{number}. "), bytes.start);
                }
            }
            Tag::CodeBlock(kind) => {
                let tag = match kind {
                    CodeBlockKind::Fenced(tag) => tag.trim().to_ascii_lowercase(),
                    CodeBlockKind::Indented => String::new(),
                };
                let kind = Kind::Code { tag, text: String::new() };
                self.blocks.push(Block { line: self.line_at(bytes.start), kind });
            }
            _ => {}
        }
    }

    fn close(&mut self, tag: TagEnd, bytes: Range<usize>) {
        match tag {
            TagEnd::Emphasis if self.multiplies(&bytes) => self.words("*", bytes.start),
            TagEnd::Emphasis | TagEnd::Strikethrough | TagEnd::Image => {}
            TagEnd::Strong => {
                self.bold -= 1;
                if self.bold == 0 && self.links.is_empty() {
                    self.text.mark("**");
                }
            }
            TagEnd::Link => self.end_link(),
            TagEnd::TableCell => {
                let cell = self.gathered().1;
                self.rows.last_mut().into_iter().zip([cell]).for_each(|(row, it)| row.1.push(it));
            }
            TagEnd::Table => {
                let kind = Kind::Grid(take(&mut self.rows));
                self.blocks.push(Block { line: self.line_at(bytes.start), kind });
            }
            TagEnd::CodeBlock => {
                let code = self.gathered().1.words;
                if let Some(Block { kind: Kind::Code { text, .. }, .. }) = self.blocks.last_mut() {
                    code.trim_end().clone_into(text);
                }
            }
            TagEnd::HtmlBlock => {
                self.text.words = without_comments(&self.text.words);
                self.end_text();
            }
            TagEnd::BlockQuote(_) => self.quotes -= 1,
            TagEnd::List(_) => drop(self.lists.pop()),
            _ => self.end_text(),
        }
    }

    fn end_link(&mut self) {
        let Some((start, address)) = self.links.pop() else { return };
        if is_web(&address) {
            let address = address.replace(' ', "%20").replace('(', "%28").replace(')', "%29");
            self.text.mark(&format!("]({address}){}", if self.bold > 0 { "**" } else { "" }));
        } else if let Some(anchor) = address.strip_prefix('#') {
            self.text.anchors.push((start..self.text.words.len(), anchor.to_owned()));
        }
    }

    fn gathered(&mut self) -> (usize, Inline) {
        let start = self.start.take().unwrap_or_default();
        (self.line_at(start), take(&mut self.text))
    }

    fn end_text(&mut self) {
        let ((line, text), item) = (self.gathered(), take(&mut self.item));
        let depth = u8::try_from(self.lists.len()).unwrap_or(u8::MAX);
        let kind = match self.heading.take() {
            _ if text.words.trim().is_empty() => return,
            Some(level) => Kind::Heading { level, text },
            None => Kind::Text { text, depth, quoted: self.quotes > 0, item },
        };
        self.blocks.push(Block { line, kind });
    }
}
