use crate::app::testing::Phone;
use crate::rules::Action;
use crate::save::{Body, Campaign, Shelf, Writing};

const VERMIN: &str = "d6 Vermin\n1-3 Rats\n4-5 Bats\n6 Lice";
const FOLK: &str = "Folk\t\t\nd4\tName\tHabit\n1-2\tOdo\tHums\n3-4\tWat\tLies";

fn paste(phone: &mut Phone, text: &str) {
    phone.go("tables/add");
    phone.fill("Paste or type here", text);
}

/// A phone that has saved this text, and asks for real dice so that a test can give them.
fn with(text: &str) -> Phone {
    let mut phone = Phone::new(1);
    phone.app.store.set_local("real-dice", "on");
    paste(&mut phone, text);
    phone.tap("Save");
    phone
}

/// Taps, shows these faces, and gives the result without its dice.
#[track_caller]
fn roll(phone: &mut Phone, button: &str, faces: &[u32]) -> String {
    phone.tap(button);
    for face in faces {
        assert!(phone.app.pending.is_some(), "no die was asked for");
        phone.app.act(Action::new("question.answer").with(face));
    }
    assert!(phone.app.pending.is_none(), "another die was asked for");
    let entry = phone.app.result.clone().unwrap();
    entry.verdict.clone() + &entry.working(false)
}

#[test]
fn the_preview_names_gaps_and_what_was_left_out_and_rolls_before_saving() {
    let mut phone = with(VERMIN);
    paste(&mut phone, "d6 Weather\n1-2 Rain\n4-6 Fog\n\nRoll at dawn.");
    phone.reload();
    assert!(phone.text().contains("Line 3: No row covers 3."));
    assert!(format!("{:?}", phone.widgets()).contains("Line 5: Text: Roll at dawn."));
    assert_eq!(roll(&mut phone, "Roll Weather", &[5]), "Fog");
    assert_eq!(roll(&mut phone, "Roll Weather", &[3]), "No row covers 3.");
    assert_eq!(phone.app.writings(Shelf::Table).len(), 1);
}

#[test]
fn a_file_without_a_table_is_refused_and_its_text_kept() {
    let mut phone = Phone::new(1);
    phone.go("tables/add");
    phone.app.act(Action::new("tables.open").with("a.json").with("{\"name\": "));
    assert!(phone.text().contains("This JSON is broken"));
    assert!(!phone.controls().contains(&"Save".to_owned()));
    assert_eq!(phone.app.draft("text"), "{\"name\": ");
}

#[test]
fn each_row_shows_its_chance_on_the_dice_that_will_be_rolled() {
    let mut phone = with("2d6 Mood\n2-5 Foul\n6-8 Wary\n9-12 Kind");
    assert!(phone.text().contains("2-5 | Foul | 28%\n6-8 | Wary | 44%\n9-12 | Kind | 28%"));
    phone.fill("Modifier", "4");
    assert!(phone.text().contains("2-5 | Foul | 0%\n6-8 | Wary | 17%\n9-12 | Kind | 83%"));
    let phone = with("1. Ash\n2. Elm\n3. Reroll");
    assert!(phone.text().contains("Elm | 50%\n3 | Reroll | 0%"));
}

#[test]
fn a_modifier_stops_at_the_ends_and_another_die_replaces_the_tables() {
    let mut phone = with(VERMIN);
    phone.fill("Modifier", "2");
    assert_eq!(roll(&mut phone, "Roll d6+2", &[2]), "Bats");
    assert_eq!(roll(&mut phone, "Roll d6+2", &[6]), "Lice");
    phone.tap("Back to a plain roll");
    phone.fill("Another die", "2d4kl1");
    assert_eq!(roll(&mut phone, "Roll 2d4kl1", &[4, 3]), "Rats");
    phone.fill("Another die", "dog");
    assert!(roll(&mut phone, "Roll dog", &[]).contains("cannot be rolled"));
}

#[test]
fn several_draws_repeat_unless_told_not_to() {
    let mut phone = with(VERMIN);
    phone.fill("How many", "2");
    assert_eq!(roll(&mut phone, "Roll 2 × d6", &[1, 2]), "Rats\nRats");
    phone.fill("No repeats", "on");
    assert_eq!(roll(&mut phone, "Roll 2 × d6", &[1, 2, 6]), "Rats\nLice");
    phone.fill("How many", "4");
    assert!(roll(&mut phone, "Roll 4", &[6, 4, 1]).ends_with("No rows are left to draw."));
    phone.fill("How many", "51");
    assert_eq!(roll(&mut phone, "Roll 51", &[]), "Draw from 1 to 50 at a time.");
}

#[test]
fn a_number_is_looked_up_without_dice() {
    let mut phone = with(FOLK);
    phone.fill("Look up a number", "3");
    assert_eq!(phone.result(), "Folk: 3 · Name: Wat\nHabit: Lies");
    phone.fill("Look up a number", "three");
    assert_eq!(phone.result(), "“three” is not a whole number.");
}

#[test]
fn columns_roll_on_one_die_or_one_each_or_alone() {
    let mut phone = with(FOLK);
    assert_eq!(roll(&mut phone, "One die for all", &[4]), "Name: Wat\nHabit: Lies");
    assert_eq!(roll(&mut phone, "A die each", &[4, 1]), "Name: Wat\nHabit: Hums");
    assert_eq!(roll(&mut phone, "Roll Habit alone", &[3]), "Lies");
}

#[test]
fn rows_roll_dice_and_call_other_tables_but_not_for_ever() {
    let mut phone = with(VERMIN);
    paste(
        &mut phone,
        "## Cellar (d4)\n1-3. [[2d4]] [[vermin]]\n4. [[Pit]]\n## Pit (d1)\n1. Down a [[Pit]]",
    );
    phone.tap("Save 2 tables");
    assert_eq!(roll(&mut phone, "Roll Cellar", &[1, 2, 3, 5]), "5 Bats");
    assert!(roll(&mut phone, "Roll Cellar", &[4]).starts_with("Pit is in a loop"));
}

#[test]
fn a_table_longer_than_any_die_is_rolled_evenly() {
    let mut phone = with("1-5000 Near\n5001-15000 Far");
    assert!(phone.text().contains("Near | 33%\n5001-15000 | Far | 67%"));
    assert!(["Near", "Far"].contains(&roll(&mut phone, "Roll d15000", &[]).as_str()));
}

#[test]
fn tables_are_edited_grouped_searched_copied_and_deleted() {
    let mut phone = with(FOLK);
    paste(&mut phone, VERMIN);
    phone.tap("Save");
    phone.tap("Edit");
    phone.fill("The table", "## Pests (d6)\n1-5 Fleas\n6 Émus");
    phone.tap("Save");
    phone.fill("Group", "Cellars");
    phone.tap("Make a copy");
    phone.go("tables");
    assert!(phone.text().contains("- Folk: Name, Habit\n\nCellars\n- Pests\n- Pests copy"));
    phone.fill("Search", "emus");
    assert!(phone.text().contains("- Pests: 6. Émus") && !phone.text().contains("Folk"));
    phone.tap("Pests");
    phone.tap("Delete");
    assert_eq!(phone.app.writings(Shelf::Table).len(), 2);
    phone.tap("Undo");
    assert_eq!(phone.app.writings(Shelf::Table).len(), 3);
}

#[test]
fn an_exported_table_is_saved_again_as_it_was() {
    let mut phone = with(FOLK);
    let original = phone.app.writings(Shelf::Table).remove(0).text;
    for format in ["Export Markdown", "Export CSV", "Export Foundry"] {
        phone.tap(format);
        assert_eq!(with(&phone.sent()).app.writings(Shelf::Table)[0].text, original, "{format}");
    }
}

#[test]
fn a_campaign_rolls_its_copy_and_the_game_keeps_the_original() {
    let mut phone = Phone::new(1);
    let game = phone.app.games().remove(0);
    let (id, name) = (game.card().id, &game.book().document().tables[0].name);
    let campaign =
        Campaign { id: "c".into(), game: id.into(), name: "Friday".into(), ..Campaign::default() };
    phone.app.save("a campaign", Body::Campaign(campaign));
    phone.app.act(Action::new("tables.copy-built-in").with(id).with(name));
    phone.tap("Edit");
    phone.fill("The table", &format!("## {name} (d6)\n1-6. A spoon"));
    phone.tap("Save");
    let first_row = |phone: &Phone, campaign| {
        phone.app.stage(id, phone.app.campaign(campaign)).rules().table(name).unwrap().rows[0]
            .text
            .clone()
    };
    assert_ne!(first_row(&phone, "c"), "A spoon");
    phone.fill("Use in Friday", "on");
    assert_eq!(first_row(&phone, "c"), "A spoon");
    assert_ne!(first_row(&phone, "none"), "A spoon");
    phone.tap("Edit");
    phone.fill("The table", &format!("## {name} (d6)\n1-6. A fork"));
    phone.tap("Save");
    assert_eq!(first_row(&phone, "c"), "A fork");
    phone.tap("Undo");
    assert_eq!(first_row(&phone, "c"), "A spoon");
}

#[test]
fn a_copy_of_any_built_in_table_goes_through_the_editor_unchanged() {
    for game in Phone::new(1).app.books() {
        for table in super::without_markup(game.book().document().tables.clone()) {
            let copy = super::written(std::slice::from_ref(&table), Writing::default());
            let saved = crate::content::import(&copy.text, "").unwrap().tables.remove(0);
            assert_eq!((saved.name, saved.dice, saved.rows), (table.name, table.dice, table.rows));
        }
    }
}

#[test]
fn a_paper_with_no_table_in_it_can_still_be_opened() {
    let mut phone = Phone::new(1);
    phone.app.save(
        "a link",
        Body::Writing(Writing { id: "x".into(), text: "Hello".into(), ..Writing::default() }),
    );
    phone.go("tables/x");
    assert_eq!(roll(&mut phone, "Roll", &[]), "This has no rows to roll. Edit it to add some.");
}
