//! Markdown in; tables, rule text and problems out.
