//! A row that is patched only if it has changed, since a tap in a large fight changes one of many.

use super::session::values_sent;
use super::widgets::row;
use crate::rules::widget::Row;
use leptos::attr::Attribute;
use leptos::attr::any_attribute::AnyAttribute;
use leptos::prelude::*;
use leptos::tachys::hydration::Cursor;
use leptos::tachys::renderer::types::{Element, Node};
use leptos::tachys::view::any_view::AnyViewState;
use leptos::tachys::view::{Position, PositionState};

#[derive(PartialEq)]
pub struct Kept {
    row: Row,
    /// A refused value leaves the row as it was, but must still be wiped from its field.
    values_sent: u32,
}

impl Kept {
    pub fn new(row: &Row) -> Self {
        Kept { row: row.clone(), values_sent: values_sent() }
    }
}

pub struct Drawn {
    from: Kept,
    view: AnyViewState,
}

impl Render for Kept {
    type State = Drawn;

    fn build(self) -> Drawn {
        Drawn { view: row(&self.row).build(), from: self }
    }

    fn rebuild(self, drawn: &mut Drawn) {
        if self != drawn.from {
            row(&self.row).rebuild(&mut drawn.view);
            drawn.from = self;
        }
    }
}

// Leptos asks the rest of every view.

impl Mountable for Drawn {
    fn unmount(&mut self) {
        self.view.unmount();
    }

    fn mount(&mut self, parent: &Element, marker: Option<&Node>) {
        self.view.mount(parent, marker);
    }

    fn insert_before_this(&self, child: &mut dyn Mountable) -> bool {
        self.view.insert_before_this(child)
    }

    fn elements(&self) -> Vec<Element> {
        self.view.elements()
    }
}

impl AddAnyAttr for Kept {
    type Output<Added: Attribute> = <AnyView as AddAnyAttr>::Output<Added>;

    fn add_any_attr<Added: Attribute>(self, attribute: Added) -> Self::Output<Added> {
        row(&self.row).add_any_attr(attribute)
    }
}

impl RenderHtml for Kept {
    type AsyncOutput = Self;
    type Owned = Self;
    const MIN_LENGTH: usize = 0;

    fn dry_resolve(&mut self) {}

    async fn resolve(self) -> Self {
        self
    }

    fn to_html_with_buf(
        self,
        html: &mut String,
        position: &mut Position,
        escape: bool,
        mark_branches: bool,
        attributes: Vec<AnyAttribute>,
    ) {
        row(&self.row).to_html_with_buf(html, position, escape, mark_branches, attributes);
    }

    fn hydrate<const FROM_SERVER: bool>(self, cursor: &Cursor, position: &PositionState) -> Drawn {
        Drawn { view: row(&self.row).hydrate::<FROM_SERVER>(cursor, position), from: self }
    }

    fn into_owned(self) -> Self {
        self
    }
}
