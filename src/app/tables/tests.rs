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

fn add(phone: &mut Phone, text: &str) {
    paste(phone, text);
    phone.tap("Save");
}

#[test]
fn a_fate_table_has_the_chances_of_fate_dice() {
    let phone = with("Tide (2dF)\n-2--1 Ebb\n0 Slack\n1-2 Flood");
    assert!(phone.text().contains("Ebb | 33%\n0 | Slack | 33%"));
    assert!(with("Knack (2d2kh1)\n1 Poor\n2 Deft").text().contains("Deft | 75%"));
}

#[test]
fn the_preview_asks_about_a_header_and_the_answer_is_saved() {
    let mut phone = Phone::new(1);
    paste(&mut phone, "Tree\nAsh\nElm");
    phone.fill("The first row is a header", "on");
    phone.tap("Save");
    assert_eq!(phone.app.writings(Shelf::Table)[0].text, "## Tree (d2)\n1. Ash\n2. Elm\n");
    paste(&mut phone, "Eel\nDab");
    assert!(phone.text().contains("d2, 2 rows"));
}

#[test]
fn every_kind_of_call_is_rolled() {
    let mut phone = with(FOLK);
    add(&mut phone, VERMIN);
    add(
        &mut phone,
        "## Inn (d4)\n1. [[Folk]]\n2. [[2x Vermin]]\n3. Bed | [[Vermin]]\n4. [[2 × Folk]]",
    );
    assert!(!phone.text().contains("A row calls"));
    assert_eq!(roll(&mut phone, "Roll d4", &[1, 1, 4]), "Name: Odo, Habit: Lies");
    assert_eq!(roll(&mut phone, "Roll d4", &[2, 1, 6]), "Rats, Lice");
    assert_eq!(roll(&mut phone, "Roll d4", &[3, 4]), "Bed | Bats");
    let two = "Name: Odo, Habit: Lies; Name: Wat, Habit: Hums";
    assert_eq!(roll(&mut phone, "Roll d4", &[4, 1, 3, 3, 1]), two);
}

#[test]
fn a_call_that_was_saved_with_backslashes_is_found() {
    let mut phone = with(VERMIN);
    let text = "## Inn (d4)\n1-4. Bed \\| \\[\\[Vermin\\]\\]".to_owned();
    phone.app.save("a link", Body::Writing(Writing { id: "x".into(), text, ..Writing::default() }));
    phone.go("tables/x");
    assert_eq!(roll(&mut phone, "Roll d4", &[1, 6]), "Bed | Lice");
}

#[test]
fn stars_in_a_cell_come_through_a_roll() {
    let mut phone = with("d4,Foe\n1,*Imp* (HD 1**)\n2-4,Hag");
    assert_eq!(roll(&mut phone, "Roll d4", &[1]), "*Imp* (HD 1**)");
    add(&mut phone, "## Lair (d4)\n1-4. [[Foe]]");
    assert_eq!(roll(&mut phone, "Roll d4", &[1, 1]), "*Imp* (HD 1**)");
}

#[test]
fn a_call_that_is_or_would_be_broken_is_warned_of() {
    let mut phone = with(VERMIN);
    paste(&mut phone, "## Inn (d2)\n1. [[Vermin]]\n2. [[Ghosts]]");
    let broken = "A row calls “Ghosts”, but there is no table of that name.";
    assert!(phone.text().contains(broken));
    phone.tap("Save");
    assert!(phone.text().contains(broken) && !phone.text().contains("“Vermin”"));
    phone.go("tables");
    phone.tap("Vermin");
    phone.tap("Delete");
    assert!(format!("{:?}", phone.app.screen()).contains("Vermin is called by Inn."));
    phone.tap("No");
    phone.tap("Edit");
    phone.fill("The table", "## Pests (d4)\n1-4. Rats");
    assert!(phone.text().contains("Its old name is called by Inn."));
}

#[test]
fn a_friends_table_takes_over_none_of_your_calls() {
    let mut friend = Phone::new(2);
    add(&mut friend, "## Barn (d4)\n1-4. [[Vermin]]\n## Vermin (d4)\n1-4. Mice");
    friend.tap("Barn");
    friend.tap("Share a link");
    friend.tap("Copy link");
    let mut phone = with(VERMIN);
    add(&mut phone, "## Inn (d4)\n1-4. [[Vermin]]");
    phone.go(friend.sent().split_once("#/").unwrap().1);
    assert!(phone.text().contains("1-4 | ‹Vermin›") && !phone.text().contains("##"));
    phone.tap("Keep this");
    assert!(phone.result().contains("in the group “Received #1”"));
    phone.go("tables");
    assert_eq!(roll(&mut phone, "Roll Inn", &[1, 6]), "Lice");
    assert_eq!(roll(&mut phone, "Roll Barn", &[1, 1]), "Mice");
}

#[test]
fn two_tables_without_titles_stay_two_through_an_export() {
    let mut phone = with("d2,Tree,Age\n1,Ash,Old\n2,Elm,Young");
    add(&mut phone, "d2,Fish,Size\n1,Eel,Long\n2,Dab,Flat");
    phone.go("tables");
    for format in ["Export Markdown", "Export CSV", "Export Foundry"] {
        phone.tap(format);
        assert_eq!(with(&phone.sent()).app.writings(Shelf::Table).len(), 2, "{format}");
    }
}

#[test]
fn a_copy_stays_in_use_under_a_helper_and_rolls_alike_everywhere() {
    let mut phone = with("## Trinket (d2)\n1-2. Not the game's");
    let id = "city-of-the-damned";
    let campaign =
        Campaign { id: "c".into(), game: id.into(), name: "Friday".into(), ..Campaign::default() };
    phone.app.save("a campaign", Body::Campaign(campaign));
    phone.app.store.set_local("campaign", "c");
    let game = phone.app.game(id);
    let name =
        &game.book().document().tables.iter().find(|table| table.name != "Trinket").unwrap().name;
    phone.app.act(Action::new("tables.copy-built-in").with(id).with(name));
    let page = phone.route().to_owned();
    phone.fill("Use in Friday", "on");
    phone.tap("Edit");
    let text =
        format!("## Metal (d2)\n1-2. Tin\n## {name} (d2)\n1. [[Metal]] | cup\n2. [[Trinket]]");
    phone.fill("The table", &text);
    phone.tap("Save");
    let stage = phone.app.stage_of_game(id);
    assert_eq!(stage.rules().table(name).unwrap().rows[0].text, "[[Metal]] \\| cup");
    assert!(stage.rules().table("Metal").is_some());
    phone.go(&page);
    phone.app.store.set_local("real-dice", "");
    phone.fill("Look up a number", "2");
    assert!(!phone.result().contains("Not the game's"));
    phone.go(&format!("rules/{id}/{name}"));
    assert!(phone.text().contains("Your copy"));
}
