//! Marks, standings, rewards and questions, as the referee meets them.

use super::{add_foes, company, named};
use crate::app::characters;
use crate::app::testing::Phone;
use crate::mechanics::testing::flatten;
use crate::rules::Action;
use crate::rules::text::widgets_text;
use crate::rules::widget::Piece;
use crate::rules::{Layout, Reach, Referee, Verb, Widget};

/// Who is marked, be it in the attack bar or under the fighters.
fn marks(phone: &Phone) -> String {
    let is_it = |widget: &&Widget| {
        matches!(widget.piece(), Piece::Group(Layout::Styled("marks" | "marks again"), _))
    };
    let widgets = phone.widgets();
    widgets_text(std::slice::from_ref(flatten(&widgets).into_iter().find(is_it).unwrap()))
}

fn tap_all(phone: &mut Phone, names: &[&str]) {
    names.iter().for_each(|name| phone.tap(name));
}

#[test]
fn the_first_mark_after_a_blow_starts_afresh_whatever_came_between() {
    let detours: [fn(&mut Phone); 4] = [
        |_| {},
        |phone| phone.tap("Close the result"),
        |phone| tap_all(phone, &["Rat 1", "Back"]),
        Phone::reload,
    ];
    for detour in detours {
        let mut phone = company();
        add_foes(&mut phone, "3 rats: 9HP, bite (d4)");
        tap_all(&mut phone, &["Attacker: Rat 1", "Attacker: Rat 2", "Target: Sander", "Gang up"]);
        detour(&mut phone);
        assert_eq!(marks(&phone), "Again: Rat 1 and Rat 2 → Sander van Okker");
        phone.tap("Attacker: Rat 3");
        assert_eq!(marks(&phone), "Rat 3 → mark a target");
        phone.tap("Target: Sander");
        assert_eq!(marks(&phone), "Rat 3 → Sander van Okker");
    }
}

#[test]
fn a_rival_is_listed_on_party_and_loses_his_mark_when_he_withdraws() {
    let mut phone = company();
    tap_all(&mut phone, &["Party", "Rival"]);
    let scene = phone.app.page_stage().scene;
    let rival = &scene.sheets.iter().find(|sheet| sheet.is_foe()).unwrap().name;
    assert!(phone.text().contains(&format!("Rivals\n- {rival}")), "{}", phone.text());
    phone.go("table");
    let mark = format!("Target: {rival}");
    tap_all(&mut phone, &["Rivals join in", "Attacker: Sander", &mark, "Rivals join in"]);
    assert_eq!(marks(&phone), "Sander van Okker → mark a target");
}

#[test]
fn the_roster_party_and_fight_agree_on_who_is_down() {
    let mut phone = company();
    phone.app.act(Action::by(&named(&phone, "Sander"), "edit.score").with("DEX").with(0));
    for route in ["characters", "table/party", "table"] {
        phone.go(route);
        assert!(phone.text().contains("[Paralysed"), "{}", phone.text());
    }
}

#[test]
fn a_reward_waits_through_a_reload_until_it_is_claimed_or_dismissed() {
    let mut phone = Phone::new(1);
    phone.app.act(Action::new("campaign.new").with("bx-house-rules"));
    tap_all(&mut phone, &["Roll a new", "Fight"]);
    for xp in [100, 40] {
        add_foes(&mut phone, &format!("Orc: HD 1, XP {xp}"));
        phone.fill("HP", "0");
        phone.tap("End the fight");
    }
    phone.reload();
    tap_all(&mut phone, &["Dismiss: Share 40 XP", "Share 100 XP", "Close", "Share 100 XP"]);
    phone.fill("Your number", "100");
    let scene = phone.app.page_stage().scene;
    assert!(scene.party()[0].scores.get("XP") >= 80 && scene.rewards().is_empty());
}

#[test]
fn real_dice_are_never_asked_for_a_secret() {
    let mut phone = Phone::new(1);
    phone.go("new/dungeon-core/Rogue");
    phone.app.store.set_local("real-dice", "on");
    tap_all(&mut phone, &["Done", "Reputation"]);
    assert!(phone.app.screen().dialog.is_none());
    assert!(phone.result().ends_with("A new Mission follows."), "{}", phone.result());
}

#[test]
fn memorise_opens_with_the_memorised_ticked() {
    let mut phone = Phone::new(1);
    phone.app.act(characters::new("roll-under-hack", "Conjurer", ""));
    let by_heart = |phone: &Phone| phone.text().matches("[Memorised").count();
    let sheet = named(&phone, "");
    let known = sheet.list("Spells")[0].1;
    tap_all(&mut phone, &["Memorise", known.name(), "Done"]);
    tap_all(&mut phone, &["Memorise", "Done"]);
    assert_eq!(by_heart(&phone), 1);
    tap_all(&mut phone, &["Memorise", known.name(), "Done"]);
    assert_eq!(by_heart(&phone), 0);
}

#[test]
fn a_blow_that_felled_its_target_is_not_offered_again() {
    let mut phone = company();
    add_foes(&mut phone, "Rat: STR 1, 0HP");
    tap_all(&mut phone, &["Attacker: Sander", "Target: Rat", "Ancestral sword"]);
    assert_eq!(phone.app.screen().page.dock, []);
}

#[test]
fn beside_the_map_players_hear_of_the_fight_but_not_of_the_dice_in_a_place() {
    for route in ["table", "table/explore"] {
        let mut phone = company();
        add_foes(&mut phone, "Rat: 9HP, bite (d4)");
        phone.app.device.wide = true;
        phone.go(route);
        let reach = |phone: &Phone| phone.app.result.as_ref().unwrap().reach;
        tap_all(&mut phone, &["Attacker: Rat", "Target: Sander", "Bite"]);
        assert_eq!(reach(&phone), Reach::Headline);
        phone.app.act(Referee::Roll { dice: "d6".into() }.action());
        assert_eq!(reach(&phone), Reach::ThisPhone);
    }
}
