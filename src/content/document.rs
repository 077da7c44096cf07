//! A Markdown file as sections, blocks and tables, and the ways to look things up in it.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::fmt;
use std::rc::Rc;

use super::reader::Vocabulary;
use super::{Table, fold, same_name};

/// A game's book, a user's hack or a file of tables.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Document {
    /// The first `# ` heading.
    pub title: String,
    /// The first is the title's, and holds the opening text.
    pub sections: Vec<Section>,
    pub tables: Vec<Table>,
    /// Everything that is wrong with it, including each table's own problems.
    pub problems: Vec<Problem>,
    pub(super) vocabulary: Lazily<Rc<Vocabulary>>,
    /// Of every section's fields, folded.
    pub(super) labels: Lazily<Vec<String>>,
}

/// Read from the rest when first needed, so it is no part of a document's value.
#[derive(Clone)]
pub(super) struct Lazily<T>(OnceCell<T>);

impl<T> Default for Lazily<T> {
    fn default() -> Self {
        Lazily(OnceCell::new())
    }
}

impl<T> PartialEq for Lazily<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<T> fmt::Debug for Lazily<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("…")
    }
}

/// Something for the author to mend, in plain words.
#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    /// Counted from 1; 0 where no line is to blame.
    pub line: usize,
    pub text: String,
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.line > 0 {
            write!(f, "Line {}: ", self.line)?;
        }
        f.write_str(&self.text)
    }
}

/// Whose rule a section is. Sub-headings inherit it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Origin {
    #[default]
    Source,
    /// The heading ends `(our ruling)`.
    Ruling,
    /// The heading ends `(our addition)`.
    Addition,
}

/// A heading and what stands under it, up to the next heading.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Section {
    /// Without its die or origin.
    pub title: String,
    /// The dice that the heading names, or nothing.
    pub dice: String,
    pub level: u8,
    pub parent: Option<usize>,
    pub line: usize,
    pub origin: Origin,
    pub blocks: Vec<Block>,
    /// Where in its block each wrapped line was joined on.
    pub(super) wraps: Vec<usize>,
}

/// A paragraph or bullet with its wrapped lines joined, and the line that it starts on.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub text: String,
    pub number: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Block {
    Paragraph(Line),
    /// Bullets.
    List(Vec<Line>),
    /// An index into [`Document::tables`].
    Table(usize),
    /// A pipe table that is not rolled on, header first.
    Grid(Vec<Vec<String>>),
}

impl Document {
    /// Whether any section has a `Label: value` bullet with this label.
    pub fn has_field(&self, label: &str) -> bool {
        let fields = || self.sections.iter().flat_map(Section::fields);
        let labels = self.labels.0.get_or_init(|| fields().map(|(label, _)| fold(label)).collect());
        labels.contains(&fold(label.trim()))
    }

    pub fn vocabulary(&self) -> &Vocabulary {
        self.vocabulary.0.get_or_init(|| Rc::new(Vocabulary::of(self)))
    }

    /// The first section with this title, whatever its letter case. The title's own comes last.
    pub fn section(&self, title: &str) -> Option<&Section> {
        self.sections.get(self.position(title)?)
    }

    fn position(&self, title: &str) -> Option<usize> {
        let titled = |index: &usize| {
            self.sections.get(*index).is_some_and(|section| same_name(&section.title, title))
        };
        (1..self.sections.len()).chain([0]).find(titled)
    }

    /// A section's direct sub-sections.
    pub fn children(&self, title: &str) -> Vec<&Section> {
        let parent = self.position(title);
        self.sections
            .iter()
            .filter(|section| parent.is_some() && section.parent == parent)
            .collect()
    }

    /// The numbered table of that name; else, rolled uniformly, that section's bullets; else its
    /// sub-headings' titles; else its one paragraph, split at commas.
    pub fn table(&self, name: &str) -> Option<Cow<'_, Table>> {
        if let Some(table) = self.tables.iter().find(|table| same_name(&table.name, name)) {
            return Some(Cow::Borrowed(table));
        }
        let section = self.section(name)?;
        let mut results = Vec::new();
        for block in &section.blocks {
            match block {
                Block::Table(index) => return self.tables.get(*index).map(Cow::Borrowed),
                Block::List(lines) => {
                    results.extend(lines.iter().map(|line| (line.number, line.text.as_str())))
                }
                _ => {}
            }
        }
        if results.is_empty() {
            for child in self.children(name) {
                results.push((child.line, &child.title));
            }
        }
        if let ([], [Block::Paragraph(line)]) = (results.as_slice(), section.blocks.as_slice()) {
            results.extend(section.names(&line.text).into_iter().map(|name| (line.number, name)));
        }
        (!results.is_empty())
            .then(|| Cow::Owned(Table::listed(&section.title, &section.dice, &results)))
    }
}

impl Section {
    /// The names in its only paragraph: between commas or, if it is no prose, one to a line.
    fn names<'a>(&self, text: &'a str) -> Vec<&'a str> {
        let names: Vec<&str> = if text.contains([',', '.']) {
            text.trim_end_matches('.').split(',').collect()
        } else {
            let (starts, ends) = ([0].iter().chain(&self.wraps), self.wraps.iter().copied());
            let lines = starts.zip(ends.chain([text.len()]));
            lines.filter_map(|(&start, end)| text.get(start..end)).collect()
        };
        names.into_iter().map(str::trim).filter(|name| !name.is_empty()).collect()
    }

    pub fn bullets(&self) -> Vec<&str> {
        let mut bullets = Vec::new();
        for block in &self.blocks {
            if let Block::List(lines) = block {
                bullets.extend(lines.iter().map(|line| line.text.as_str()));
            }
        }
        bullets
    }

    pub fn paragraphs(&self) -> Vec<&str> {
        let mut paragraphs = Vec::new();
        for block in &self.blocks {
            if let Block::Paragraph(line) = block {
                paragraphs.push(line.text.as_str());
            }
        }
        paragraphs
    }

    /// The `Label: value` bullets, split at the first colon. The label may be in bold.
    pub fn fields(&self) -> Vec<(&str, &str)> {
        let mut fields = Vec::new();
        for (label, value) in self.bullets().into_iter().filter_map(|bullet| bullet.split_once(':'))
        {
            let value = value.strip_prefix("**").unwrap_or(value);
            fields.push((label.trim_matches(['*', ' ']), value.trim()));
        }
        fields
    }

    /// The value of the first field with this label, whatever its letter case.
    pub fn field(&self, label: &str) -> Option<&str> {
        self.fields().into_iter().find(|field| same_name(field.0, label)).map(|field| field.1)
    }
}
