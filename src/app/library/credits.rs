//! Who made each game and under what terms, gathered from the books.

use crate::app::{App, Page};
use crate::content::{Block, Text, shipped_text};
use crate::rules::widget::{fold, prose, section, text};

/// Sections 1 to 14. Each game that needs it holds its own section 15.
pub const OPEN_GAME_LICENSE: Text = shipped_text!("src/app/library/ogl-1.0a.txt");

const OURS: &str = "The code is under the MIT licence. The games' rules are retold in our own words, and \
    belong to their authors, none of whom has endorsed this app. Headings are set in Alegreya SC, under the \
    SIL Open Font License, whose text is beside the app as display-licence.txt. The scanner reads codes \
    with Paul Miller's qr, under the MIT licence in scanner-licence.txt. A live table uses Shane Holloway's \
    u8-mqtt-packet, under the BSD licence in live-licence.txt.";

/// The build puts the same notice beside the pictures.
const PICTURES: &str = include_str!("../../../assets/pictures-licence.txt");

pub fn credits(app: &App) -> Page {
    let mut body =
        vec![section("Hackpack", "", vec![text(OURS), prose(PICTURES.replace('\n', " "))])];
    for game in app.books() {
        let book = game.book().document();
        let mut lines = Vec::new();
        for part in book.section("Credits").into_iter().chain(book.children("Credits")) {
            for block in &part.blocks {
                match block {
                    Block::Paragraph(line) => lines.push(prose(line.text.clone())),
                    // Licence notices are lists, and must stand exactly as written.
                    Block::List(list) => lines.extend(list.iter().map(|line| text(&line.text))),
                    _ => {}
                }
            }
        }
        body.push(section(game.card().title, "", lines));
    }
    body.push(fold(
        "Open Game License 1.0a",
        vec![text(OPEN_GAME_LICENSE.words()), text("15. COPYRIGHT NOTICE: see each game above.")],
    ));
    Page::new("Credits", body).back("the library", "library")
}
