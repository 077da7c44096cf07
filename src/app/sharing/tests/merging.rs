//! Two phones change one character, and swap links.

use super::table::{GAME, gold, player_of, referee_of, table_link};
use super::*;
use crate::rules::Action;

fn pair() -> (Phone, Phone) {
    let mut referee = referee_of(&["Ada", "Bo", "Cy"]);
    let mut player = player_of(&mut referee, 2, "Ada", &["Bo", "Cy"]);
    [&mut referee, &mut player].into_iter().for_each(|phone| phone.go("sheet/Ada"));
    (referee, player)
}

fn send(from: &mut Phone, to: &mut Phone, name: &str) {
    paste(to, &link_to(from, &format!("sheet/{name}")));
    to.tap("Merge");
}

fn score(phone: &Phone, name: &str) -> i64 {
    phone.app.sheet("Ada").unwrap().scores.get(name)
}

fn edit(phone: &mut Phone, who: &str, verb: &str, args: &[&str]) {
    phone.go(&format!("sheet/{who}"));
    phone.app.act(args.iter().fold(Action::new(verb).of(who), Action::with));
}

fn give_relic(phone: &mut Phone, to: &str) {
    edit(phone, "Ada", "edit.item-menu", &["1"]);
    phone.tap(&format!("Give to {to}"));
}

fn holders(phone: &Phone) -> Vec<&'static str> {
    let holds = |name: &&str| {
        phone.app.sheet(name).unwrap().items.iter().any(|item| item.line == "Relic of Ada")
    };
    ["Ada", "Bo", "Cy"].into_iter().filter(holds).collect()
}

#[test]
fn rations_eaten_and_xp_awarded_both_survive_whatever_the_clocks_say() {
    let (mut referee, mut player) = pair();
    referee.app.device.now -= 365 * 86_400;
    edit(&mut player, "Ada", "item.use", &["0"]);
    edit(&mut referee, "Ada", "edit.score", &["XP", "120"]);
    let link = link_to(&mut referee, "sheet/Ada");
    paste(&mut player, &link);
    assert_shows(&player, "What | Now | Merged\nXP | 0 | 120");
    assert_eq!(player.controls()[0], "Merge");
    player.tap("Merge");
    send(&mut player, &mut referee, "Ada");
    assert_eq!(referee.app.sheet("Ada"), player.app.sheet("Ada"));
    let ada = referee.app.sheet("Ada").unwrap();
    assert_eq!((ada.scores.get("XP"), ada.items[0].marks.get("Spent")), (120, 1));
    paste(&mut player, &link);
    assert_shows(&player, "already has all of this");
}

#[test]
fn the_log_records_an_arrival_under_its_senders_name() {
    let (mut referee, mut player) = pair();
    referee.step("HP", -1);
    player.step("HP", -2);
    edit(&mut player, "Ada", "item.use", &["0"]);
    send(&mut player, &mut referee, "Ada");
    referee.go("table/log");
    assert_shows(
        &referee,
        "P-Ada\nAda, merged: HP 8/9 to 6/9; Rations 7 left to 6 left.\nRef\nAda",
    );
    referee.tap("Copy");
    assert!(referee.sent().contains("- **P-Ada:** Ada, merged"));
}

#[test]
fn only_a_true_clash_asks_and_one_pick_settles_it_on_both_phones() {
    let (mut referee, mut player) = pair();
    edit(&mut referee, "Ada", "edit.name", &["Ada the Bold"]);
    edit(&mut player, "Ada", "edit.name", &["Ada the Wise"]);
    player.step("HP", -1);
    send(&mut player, &mut referee, "Ada");
    assert!(referee.result().contains("disagree on 1 thing"), "{}", referee.result());
    referee.reload();
    let keeps =
        |phone: &Phone| phone.controls().iter().filter(|name| name.starts_with("Keep")).count();
    assert_eq!((keeps(&referee), score(&referee, "HP")), (2, 8));
    referee.tap("Keep Ada the Bold");
    referee.tap("Undo");
    referee.tap("Keep Ada the Bold");
    send(&mut referee, &mut player, "Ada");
    for phone in [referee, player] {
        assert_eq!(
            (keeps(&phone), phone.app.sheet("Ada").unwrap().name),
            (0, "Ada the Bold".into())
        );
    }
}

#[test]
fn a_clash_is_offered_to_merge_whichever_version_would_show() {
    let (mut referee, mut player) = pair();
    referee.fill("HP", "1");
    player.fill("HP", "2");
    let links = [link_to(&mut player, "sheet/Ada"), link_to(&mut referee, "sheet/Ada")];
    for (phone, link) in [&mut referee, &mut player].into_iter().zip(links) {
        paste(phone, &link);
        phone.tap("Merge");
        assert_shows(phone, "Ada · HP");
    }
}

#[test]
fn a_level_gained_on_both_phones_is_one_level() {
    let (mut referee, mut player) = pair();
    for phone in [&mut referee, &mut player] {
        phone.app.act_as_step(Action::new("edit.score").of("Ada").with("Level").with(2));
    }
    player.step("HP", -1);
    send(&mut player, &mut referee, "Ada");
    assert_eq!(score(&referee, "Level"), 2);
}

#[test]
fn a_gift_travels_whole_in_the_link_of_either_sheet() {
    for sent in ["Ada", "Bo"] {
        let (mut referee, mut player) = pair();
        give_relic(&mut player, "Bo");
        send(&mut player, &mut referee, sent);
        assert_eq!(holders(&referee), ["Bo"]);
    }
}

#[test]
fn an_item_given_two_ways_at_once_ends_on_one_sheet_and_the_page_says_which() {
    let (mut referee, mut player) = pair();
    give_relic(&mut player, "Bo");
    give_relic(&mut referee, "Cy");
    let links = [table_link(&mut player), table_link(&mut referee)];
    for (phone, link) in [&mut referee, &mut player].into_iter().zip(links) {
        paste(phone, &link);
        assert_shows(phone, "Relic of Ada is with Cy, not Bo.");
        phone.tap(if phone.controls().contains(&"Merge".to_owned()) { "Merge" } else { "Open it" });
        assert_eq!(holders(phone), ["Cy"]);
    }
}

#[test]
fn undo_after_a_merge_and_a_reload_reverses_only_my_change_on_both_phones() {
    let (mut referee, mut player) = pair();
    player.step("HP", -1);
    referee.step("HP", -2);
    send(&mut player, &mut referee, "Ada");
    send(&mut referee, &mut player, "Ada");
    player.reload();
    player.tap("Undo");
    assert_eq!(score(&player, "HP"), 7);
    send(&mut player, &mut referee, "Ada");
    assert_eq!(score(&referee, "HP"), 7);
    player.go("sheet/Ada");
    player.reload();
    player.tap("Redo");
    assert_eq!(score(&player, "HP"), 6);
}

#[test]
fn a_gift_that_has_been_passed_on_cannot_be_undone() {
    let (mut referee, mut player) = pair();
    give_relic(&mut player, "Bo");
    send(&mut player, &mut referee, "Ada");
    edit(&mut referee, "Bo", "edit.item-menu", &["2"]);
    referee.tap("Give to Cy");
    send(&mut referee, &mut player, "Bo");
    player.tap("Undo");
    assert!(player.result().contains("changed elsewhere since"), "{}", player.result());
    assert_eq!(holders(&player), ["Cy"]);
}

#[test]
fn a_merge_can_be_taken_back_at_once_and_made_again() {
    let (mut referee, mut player) = pair();
    player.step("HP", -2);
    send(&mut player, &mut referee, "Ada");
    referee.tap("Take it back");
    referee.step("HP", -1);
    assert_eq!(score(&referee, "HP"), 8);
    send(&mut player, &mut referee, "Ada");
    assert_eq!(score(&referee, "HP"), 6);
}

#[test]
fn undo_belongs_to_the_campaign_on_screen() {
    let (mut referee, _) = pair();
    referee.step("HP", -1);
    referee.app.act(Action::new("campaign.new").with(GAME));
    referee.app.act(Action::new("campaign.name").with("The other"));
    referee.go("dice");
    assert!(!referee.controls().iter().any(|name| name.starts_with("Undo")));
    referee.go("sheet/Ada");
    referee.tap("Undo");
    assert_eq!(score(&referee, "HP"), 9);
    assert_eq!(referee.app.current_campaign().unwrap().name, "The other");
}

#[test]
fn a_phone_restored_from_a_backup_writes_under_a_pen_of_its_own_and_has_no_undo() {
    let (mut old, _) = pair();
    old.step("HP", -1);
    old.app.act(Action::new("share.backup"));
    assert!(!old.sent().contains("undo"));
    let mut new = Phone::new(7);
    open_file(&mut new, &old.sent());
    new.tap("Restore");
    for (phone, by) in [(&mut old, -2), (&mut new, -3)] {
        phone.go("sheet/Ada");
        phone.step("HP", by);
    }
    send(&mut old, &mut new, "Ada");
    assert_eq!(score(&new, "HP"), 3);
}

#[test]
fn a_tab_that_has_not_heard_of_anothers_change_keeps_it() {
    let (mut phone, _) = pair();
    let mut tab = Phone::start(phone.disk.clone(), 9, "sheet/Ada");
    let coin = gold(&phone);
    edit(&mut phone, "Ada", "edit.score", &[&coin, "7"]);
    tab.step("HP", -1);
    assert_eq!((score(&tab, "HP"), score(&tab, &coin)), (8, 7));
}
