//! The guide to writing a hack, drawn from the manual's own page.

use crate::content::{Block, Document, Text, plain, shipped_text};
use crate::rules::widget::{grid, group, section, styled, text, toned};
use crate::rules::{Layout, Tone, Widget};

pub const GUIDE: Text = shipped_text!("docs/hacks.md");

pub fn guide() -> Vec<Widget> {
    let mut parts: Vec<Widget> = Vec::new();
    let add = |parts: &mut Vec<Widget>, widget| {
        let last = parts.pop().unwrap_or(styled("reading", Vec::new()));
        parts.push(last.and(widget));
    };
    for piece in GUIDE.words().split("```") {
        if let Some(example) = piece.strip_prefix("markdown") {
            add(&mut parts, group(Layout::Card, vec![toned(Tone::Code, example.trim())]));
            continue;
        }
        for part in Document::read(piece).sections {
            parts.extend((part.level == 2).then(|| section(&part.title, "", Vec::new())));
            for block in part.blocks {
                // Plain text, since the dice here are examples and not for rolling.
                let widget = match block {
                    Block::Paragraph(line) => text(&plain(&line.text)),
                    Block::List(lines) => {
                        let lines = lines.iter().map(|line| text(&plain(&line.text)));
                        styled("bullets", lines.collect())
                    }
                    Block::Grid(mut rows) => {
                        rows.iter_mut().flatten().for_each(|cell| *cell = plain(cell));
                        grid(rows)
                    }
                    Block::Table(_) => continue,
                };
                add(&mut parts, widget);
            }
        }
    }
    parts
}
