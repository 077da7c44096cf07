mod campaigns;
mod paper;
mod ties;

use super::{CITY, named, sander};
use crate::app::testing::Phone;
use crate::app::{Effect, typing};
use crate::rules::Action;
use crate::rules::widget::Piece;
use crate::save::Disk;

#[test]
fn a_first_visit_shows_the_games_and_later_ones_the_last_sheet() {
    let mut phone = Phone::new(1);
    assert_eq!(phone.route(), "games");
    phone.tap("City of the Damned");
    let (sheet, text) = (phone.route().to_owned(), phone.text());
    let phone = Phone::start(phone.disk, 2, "");
    assert_eq!((phone.route(), phone.text()), (sheet.as_str(), text));
}

#[test]
fn the_address_of_a_new_character_is_replaced_by_its_sheet() {
    let phone = Phone::start(Default::default(), 1, &format!("new/{CITY}"));
    let replaced = Effect::Address { hash: format!("#/{}", phone.route()), replace: true };
    assert!(phone.route().starts_with("sheet/"));
    assert_eq!(phone.app.effects.last(), Some(&replaced));
    let phone = Phone::start(Default::default(), 1, "new/chess");
    assert_eq!(phone.result(), "There is no game called “chess” on this phone.");
}

#[test]
fn a_part_can_be_rerolled_with_real_dice_picked_or_typed() {
    let mut phone = Phone::new(1);
    phone.tap("City of the Damned");
    phone.fill("Use real dice", "on");
    phone.tap("Edit");
    phone.tap("Reroll STR");
    for face in ["6", "5", "4"] {
        phone.tap(face);
    }
    phone.tap("Pick Weapon");
    phone.tap("Type your own");
    phone.fill("Your words", "Saint's jawbone (d4, hums)");
    let sheet = named(&phone, "");
    assert_eq!((sheet.scores.get("STR"), sheet.scores.max("STR")), (15, 15));
    let weapons: Vec<_> =
        sheet.items.iter().filter(|item| item.part == "Weapon").map(|item| item.name()).collect();
    assert_eq!(weapons, ["Saint's jawbone"]);
}

#[test]
fn two_abilities_can_be_swapped() {
    let mut phone = sander();
    for name in ["Edit", "Swap two", "STR 8", "DEX 15"] {
        phone.tap(name);
    }
    let scores = named(&phone, "Sander").scores;
    assert_eq!(
        [scores.get("STR"), scores.max("STR"), scores.get("DEX"), scores.max("DEX")],
        [15, 15, 8, 8]
    );
}

#[test]
fn a_question_and_the_faces_so_far_survive_a_reload() {
    let mut phone = Phone::new(1);
    phone.tap("City of the Damned");
    phone.fill("Use real dice", "on");
    for name in ["Edit", "Reroll STR", "1", "2"] {
        phone.tap(name);
    }
    phone.reload();
    assert_eq!(phone.app.screen().dialog.unwrap().title, "Roll 3d6 STR, die 3");
    phone.tap("3");
    assert_eq!(named(&phone, "").scores.get("STR"), 6);
}

#[test]
fn a_bad_number_is_named_and_changes_nothing() {
    let mut phone = sander();
    phone.fill("HP", "lots");
    assert_eq!(phone.result(), "“lots” is not a whole number of up to nine digits.");
    assert_eq!(named(&phone, "Sander").scores.get("HP"), 6);
}

#[test]
fn keystrokes_are_saved_at_once_and_undone_together() {
    let mut phone = sander();
    for typed in ["O", "Ow", "Owes"] {
        phone.fill("Notes", typed);
    }
    assert_eq!(named(&Phone::start(phone.disk.clone(), 2, ""), "Sander").notes, "Owes");
    phone.tap("Undo");
    assert_eq!(named(&phone, "Sander").notes, "");
}

#[test]
fn a_half_typed_item_survives_a_reload_and_clears_once_added() {
    let mut phone = sander();
    phone.app.act(typing("Add an item", "Rope"));
    phone.reload();
    assert!(format!("{:?}", phone.widgets()).contains(r#"value: "Rope""#));
    phone.fill("Add an item", "Rope");
    assert!(!format!("{:?}", phone.widgets()).contains(r#"value: "Rope""#));
    assert!(phone.text().contains("- Rope"));
}

#[test]
fn deleting_can_be_undone_and_the_bin_outlasts_a_reload() {
    let mut phone = sander();
    let before = named(&phone, "Sander");
    for name in ["Edit", "Delete", "Undo"] {
        phone.tap(name);
    }
    assert_eq!(named(&phone, "Sander"), before);
    phone.tap("Delete");
    phone.reload();
    assert!(!phone.text().contains("Sander"));
    phone.go("bin");
    phone.tap("Restore Sander");
    assert_eq!(named(&phone, "Sander"), before);
}

#[test]
fn undo_never_overwrites_what_another_tab_has_changed() {
    let mut phone = sander();
    phone.fill("HP", "3");
    Phone::start(phone.disk.clone(), 2, phone.route()).fill("Notes", "From the other tab");
    phone.app.store.forget(None);
    phone.tap("Undo");
    assert_eq!(named(&phone, "Sander").scores.get("HP"), 6);
    assert_eq!(named(&phone, "Sander").notes, "From the other tab");
}

#[test]
fn a_damaged_log_is_set_aside_before_a_new_one_is_written() {
    let mut phone = sander();
    phone.disk.set("log:loose", Some("{half a log"));
    phone.tap("STR");
    let kept = phone.app.store.keys("kept:");
    assert_eq!(phone.disk.get(&kept[0]).unwrap(), "{half a log");
}

#[test]
fn up_to_twenty_spares_are_rolled_and_only_kept_ones_are_saved() {
    let mut phone = Phone::new(1);
    phone.go(&format!("spares/{CITY}"));
    phone.fill("How many", "21");
    phone.tap("Roll");
    assert_eq!(phone.result(), "Roll from 1 to 20 spares at once.");
    phone.fill("How many", "20");
    phone.fill("Who", "Lackey");
    phone.tap("Roll");
    assert_eq!(phone.text().matches("HP 1/1").count(), 20);
    phone.tap("Keep");
    assert_eq!(phone.app.store.keys("sheet:").len(), 1);
}

#[test]
fn every_link_to_a_rule_on_a_new_sheet_leads_to_a_section() {
    use crate::mechanics::testing::flatten;
    use crate::rules::Widget;
    for game in Phone::new(0).app.games() {
        for way in [vec![String::new()], game.ways()].concat() {
            let phone =
                Phone::start(Default::default(), 1, &format!("new/{}/{way}", game.card().id));
            for widget in flatten(&phone.widgets()) {
                if let Piece::Section { rule, .. } = widget.piece() {
                    assert!(
                        rule.is_empty() || game.book().document().section(rule).is_some(),
                        "{}: {rule}",
                        game.card().id
                    );
                }
            }
        }
    }
}

#[test]
fn a_sheet_with_no_name_keeps_its_tracks_as_text() {
    let mut phone = sander();
    phone.tap("Edit");
    phone.fill("Name", "");
    phone.tap("Done");
    assert!(phone.text().contains("HP 6/6"), "{}", phone.text());
}

#[test]
fn a_campaign_forgets_a_member_once_the_bin_is_emptied() {
    let mut phone = sander();
    let sander = named(&phone, "Sander");
    phone.app.act(Action::by(&sander, "campaign.new").with(CITY));
    let is_member =
        |phone: &Phone| phone.app.current_campaign().unwrap().members.contains(&sander.id);
    phone.app.delete(&format!("sheet:{}", sander.id), "bin");
    assert!(is_member(&phone));
    phone.app.act(Action::new("bin.empty"));
    phone.tap("Throw away");
    assert!(!is_member(&phone));
}

#[test]
fn a_detail_can_be_removed_and_nothing_emptied_leaves_a_blank_row() {
    let mut phone = sander();
    let before = named(&phone, "Sander");
    phone.tap("Edit");
    phone.fill("Add a detail", ": one");
    assert!(phone.result().contains("before the colon"));
    phone.fill("Add a detail", "Eyes: one");
    phone.tap("Remove Eyes");
    phone.fill("Item 1", " ");
    phone.tap("Done");
    assert_eq!(phone.result(), "Sander van Okker · Removed 1 emptied item.");
    let after = named(&phone, "Sander");
    assert_eq!((after.facts, after.items), (before.facts, before.items[1..].to_vec()));
    assert_eq!(phone.route(), format!("sheet/{}", before.id));
}

#[test]
fn a_detail_that_the_player_adds_stays_out_of_the_subtitle() {
    let mut phone = sander();
    let subtitle = phone.app.screen().page.subtitle;
    phone.tap("Edit");
    phone.fill("Add a detail", "Eyes: one");
    phone.tap("Done");
    assert_eq!(phone.app.screen().page.subtitle, subtitle);
}

#[test]
fn the_first_screen_lists_the_games_that_are_played_first_and_searches_them_all() {
    let mut phone = Phone::start(Default::default(), 1, "new/knave");
    phone.go("games");
    let games = |phone: &Phone| -> Vec<String> {
        let controls = phone.controls().into_iter();
        controls
            .filter_map(|name| Some(name.strip_prefix("More ways to start: ")?.to_owned()))
            .collect()
    };
    assert_eq!((games(&phone).len(), &games(&phone)[0][..5]), (12, "Knave"));
    phone.fill("Find a game", " MICE ");
    assert!(matches!(&games(&phone)[..], [only] if only.starts_with("Mausritter")));
    phone.fill("Find a game", "bx");
    assert!(matches!(&games(&phone)[..], [only] if only.starts_with("B/X")));
}

#[test]
fn the_keys_for_damage_open_with_no_result_over_them() {
    let mut phone = sander();
    phone.tap("STR");
    phone.tap("Take damage");
    assert_eq!(phone.result(), "");
}
