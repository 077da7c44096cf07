//! A referee and the players: inviting, sending the whole table, and where new characters go.

use super::*;
use crate::rules::Action;
use crate::save::{Shelf, Writing};

pub const GAME: &str = "bx-house-rules";

/// A campaign with these characters, each with rations, a relic of their own and 100 gold.
pub fn referee_of(names: &[&str]) -> Phone {
    let mut phone = Phone::new(1);
    phone.app.store.set_local("name", "Ref");
    phone.app.act(Action::new("campaign.new").with(GAME));
    let campaign = phone.app.store.local("campaign");
    for name in names {
        phone.app.act(crate::app::characters::new(GAME, "", &campaign));
        let mut sheet = phone.app.sheet(&phone.route()["sheet/".len()..]).unwrap();
        phone.tap("Undo");
        (sheet.id, sheet.name, sheet.player) =
            (name.to_string(), name.to_string(), format!("P-{name}"));
        sheet.items = vec![Item::new("Rations (7)"), Item::new(&format!("Relic of {name}"))];
        sheet.scores.fill("HP", 9);
        sheet.scores.set(&gold(&phone), 100);
        phone.app.save("setting up", Body::Sheet(sheet));
    }
    phone
}

pub fn gold(phone: &Phone) -> String {
    phone.app.game(GAME).coins().into_iter().find(|coin| coin.starts_with(['G', 'g'])).unwrap()
}

pub fn table_link(phone: &mut Phone) -> String {
    let campaign = phone.app.store.local("campaign");
    link_to(phone, &format!("party/{campaign}"))
}

/// The phone of this character's player, who has taken these others too.
pub fn player_of(referee: &mut Phone, seed: u64, name: &str, others: &[&str]) -> Phone {
    let mut phone = Phone::new(seed);
    phone.app.store.set_local("name", &format!("P-{name}"));
    paste(&mut phone, &table_link(referee));
    others.iter().for_each(|other| phone.tap(&format!("Take {other}")));
    phone.tap("Join");
    phone
}

fn party(phone: &Phone) -> Vec<String> {
    let stage = phone.app.stage(GAME, phone.app.current_campaign());
    stage.scene.party().iter().map(|sheet| sheet.name.clone()).collect()
}

#[test]
fn from_one_link_each_player_takes_their_own_and_whoever_else_they_choose() {
    let mut referee = referee_of(&["Ada", "Bo", "Cy"]);
    assert_eq!(party(&player_of(&mut referee, 2, "Bo", &[])), ["Bo"]);
    let player = player_of(&mut referee, 3, "Cy", &["Ada"]);
    assert_eq!(party(&player), ["Ada", "Cy"]);
    assert!(player.app.page_stage().scene.group().is_some());
}

#[test]
fn the_table_carries_no_foe_secret_or_note() {
    let mut referee = referee_of(&["Ada"]);
    let mut ada = referee.app.sheet("Ada").unwrap();
    ada.set_fact("Curse", "hidden curse");
    ada.set_secret("Curse", true);
    ada.notes = "hidden note".into();
    let foe = Sheet { id: "f".into(), name: "hidden foe".into(), kind: Kind::Foe, ..ada.clone() };
    [ada, foe].into_iter().for_each(|sheet| referee.app.save("setting up", Body::Sheet(sheet)));
    referee.go("table/setup");
    referee.app.act(Action::new("campaign.notes").with("hidden plot"));
    table_link(&mut referee);
    referee.app.act(Action::draft("visit:secrets").with("on"));
    referee.tap("Save as a file");
    assert!(referee.sent().contains("Ada") && !referee.sent().contains("hidden"));
}

#[test]
fn an_invitation_carries_the_hack_and_the_tables_that_its_tables_call() {
    let mut referee = Phone::new(1);
    referee.app.act(Action::new("hacks.type").with("moths").with(crate::engine::TEMPLATES[0].1));
    referee.app.act(Action::new("campaign.new").with("moths"));
    let mut campaign = referee.app.current_campaign().unwrap();
    for (name, game, row) in [("Names", "moths", "[[Callings]]"), ("Callings", "", "Tansy")] {
        let (id, text) = (name.to_owned(), format!("## {name} (d2)\n1-2. {row}\n"));
        let table =
            Writing { id, name: name.into(), game: game.into(), text, ..Writing::default() };
        referee.app.save("setting up", Body::Writing(table));
    }
    campaign.tables.push("Names".into());
    referee.app.save("setting up", Body::Campaign(campaign.clone()));

    let mut player = Phone::new(2);
    paste(&mut player, &link_to(&mut referee, &format!("campaign/{}", campaign.id)));
    assert_shows(&player, referee.app.game("moths").card().title);
    player.tap("Join and roll");
    assert!(player.text().starts_with("Tansy"), "{}", player.text());
    assert!(player.app.writing(Shelf::Hack, "moths").is_some());
}

#[test]
fn a_player_who_has_joined_rolls_into_the_campaign_from_anywhere_and_a_referee_does_not() {
    let mut referee = referee_of(&["Ada"]);
    let mut player = player_of(&mut referee, 2, "Ada", &[]);
    for (phone, count) in [(&mut player, 3), (&mut referee, 1)] {
        phone.go("characters");
        phone.tap("Another");
        phone.go(&format!("new/{GAME}"));
        assert_eq!(party(phone).len(), count);
    }
}

#[test]
fn a_player_is_asked_where_there_are_two_campaigns_or_one_from_format_1() {
    let mut player = player_of(&mut referee_of(&["Ada"]), 2, "Ada", &[]);
    let campaign = player.app.current_campaign().unwrap();
    player.app.store.set_local(&format!("seat:{}", campaign.id), "");
    for (answer, count) in [("No campaign", 1), (campaign.name.as_str(), 2)] {
        player.go(&format!("new/{GAME}"));
        assert_eq!(player.app.screen().dialog.unwrap().title, "Roll for which campaign?");
        player.tap(answer);
        assert_eq!(party(&player).len(), count);
    }
}
