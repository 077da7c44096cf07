//! The pages that led to this one, so that Back returns from a page with several ways in.

use super::routes::split;

#[derive(Default)]
pub struct Trail(Vec<String>);

const LONGEST: usize = 20;

impl Trail {
    /// Coming back to a page forgets those that were opened from it.
    pub fn visit(&mut self, route: &str) {
        // The table is a fresh start, however it was reached.
        if split(route).0 == "table" {
            self.0.clear();
        }
        if let Some(place) = self.0.iter().position(|page| page == route) {
            self.0.truncate(place);
        }
        self.0.drain(..self.0.len().saturating_sub(LONGEST));
        self.0.push(route.to_owned());
    }

    /// Forgets the present page, to which Back must not return.
    pub fn leave(&mut self) {
        self.0.pop();
    }

    /// Where the present page was opened from, if its Back button leads there.
    pub fn back(&self) -> Option<&str> {
        let [.., from, here] = self.0.as_slice() else { return None };
        let follows = match split(here) {
            ("sheet", _) => is_at_the_table(from) || split(from).0 == "sheet",
            ("hacks", "guide") | ("portrait" | "spares" | "tool" | "paste" | "backup", _) => true,
            ("rules", rest) => !rest.contains('/') && split(from).0 != "rules",
            _ => false,
        };
        follows.then_some(from)
    }

    /// The referee's page from which the pages of this record were opened.
    pub fn before_pages_of(&self, id: &str) -> Option<String> {
        let about_it = |page: &&String| page.split('/').any(|word| word == id);
        let from = self.0.iter().rev().find(|page| !about_it(page))?;
        (is_at_the_table(from) && about_it(&self.0.last()?)).then(|| from.clone())
    }
}

fn is_at_the_table(route: &str) -> bool {
    matches!(split(route).0, "table" | "tool")
}
