//! Phones at a table whose relay is a list, which hands each message to whoever is connected.

use super::Order;
use crate::app::testing::Phone;
use crate::app::{Effect, characters};
use crate::rules::{Action, Item, Kind, Sheet};
use crate::save::tests::{mutate, seeded};
use crate::save::{Body, Relay};

const CITY: &str = "city-of-the-damned";

#[derive(Default)]
struct Evening {
    /// The referee's first.
    phones: Vec<Phone>,
    /// Each phone's key and name on the relay, while it is connected.
    seats: Vec<Option<(String, String)>>,
    away: Vec<usize>,
    /// The key, slot, phone and text of what is retained, and of all that was ever sent.
    kept: Vec<[String; 4]>,
    sent: Vec<[String; 4]>,
}

impl Evening {
    fn new(game: &str, players: usize) -> Self {
        let mut referee = Phone::new(1);
        referee.app.act(Action::new("campaign.new").with(game));
        referee.go("table/setup");
        referee.tap("Go live");
        referee.fill("Relay address", "gm:sesame@relay.test/mqtt");
        let mut evening =
            Evening { phones: vec![referee], seats: vec![None], ..Evening::default() };
        for seed in 2..2 + players as u64 {
            let mut player = Phone::new(seed);
            player.app.store.set_local("name", &format!("Player {}", seed - 1));
            player.go(&evening.invitation());
            assert!(
                player.text().contains("connects to the relay at relay.test."),
                "{}",
                player.text()
            );
            player.tap("Join and roll");
            evening.phones.push(player);
            evening.seats.push(None);
        }
        evening.phones[0].go("table");
        evening.settle();
        evening
    }

    fn invitation(&mut self) -> String {
        let referee = &mut self.phones[0];
        referee.go(&format!("share/campaign/{}", referee.app.store.local("campaign")));
        referee.tap("Copy link");
        referee.sent().split_once("#/").unwrap().1.to_owned()
    }

    fn catch_up(&mut self, place: usize) {
        let (Some((key, _)), app) = (&self.seats[place], &mut self.phones[place].app) else {
            return;
        };
        app.hear("signal\n\ncatching-up");
        self.kept
            .iter()
            .filter(|kept| kept[0] == *key)
            .for_each(|kept| app.hear(&kept[1..].join("\n")));
        app.hear("signal\n\nlive");
    }

    /// Runs until nobody has anything to send, and says how many messages that took.
    fn settle(&mut self) -> usize {
        let start = self.sent.len();
        for _ in 0..20 {
            let mut is_quiet = true;
            for place in (0..self.phones.len())
                .filter(|place| !self.away.contains(place))
                .collect::<Vec<_>>()
            {
                self.phones[place].app.follow_table();
                self.phones[place].app.tell_the_table();
                for effect in std::mem::take(&mut self.phones[place].app.effects) {
                    let Effect::Relay(order) = effect else { continue };
                    is_quiet = false;
                    self.obey(place, order);
                }
            }
            if is_quiet {
                return self.sent.len() - start;
            }
        }
        panic!("the phones never fall silent");
    }

    fn obey(&mut self, place: usize, order: Order) {
        match order {
            Order::Join { key, phone, .. } => {
                self.seats[place] = Some((key, phone));
                self.catch_up(place);
            }
            Order::Leave(clearing) => {
                let key = self.seats[place].take().unwrap_or_default().0;
                self.kept.retain(|kept| !clearing || kept[0] != key);
            }
            Order::Publish(slot, text) => {
                let (key, phone) = self.seats[place].clone().unwrap();
                let message = [key, slot, phone, text];
                self.kept.retain(|kept| kept[..3] != message[..3]);
                self.deliver(&message);
                self.kept.push(message.clone());
                self.sent.push(message);
            }
        }
    }

    fn deliver(&mut self, message: &[String; 4]) {
        for (place, phone) in self.phones.iter_mut().enumerate() {
            if self.seats[place].as_ref().is_some_and(|(key, _)| *key == message[0])
                && !self.away.contains(&place)
            {
                phone.app.hear(&message[1..].join("\n"));
            }
        }
    }

    fn hero(&self, place: usize) -> Sheet {
        self.phones[place].app.sheet(&self.phones[place].app.store.local("sheet")).unwrap()
    }

    fn hp(&self, hero: &Sheet) -> Vec<i64> {
        self.phones
            .iter()
            .map(|phone| phone.app.sheet(&hero.id).unwrap().scores.get("HP"))
            .collect()
    }

    fn step(&mut self, place: usize, hero: &Sheet, by: i64) {
        let app = &mut self.phones[place].app;
        let hp = app.sheet(&hero.id).unwrap().scores.get("HP");
        app.act_as_step(Action::by(hero, "edit.score").with("HP").with(hp + by));
    }

    /// Gives a player's character room to be hurt in.
    fn sturdy(&mut self, place: usize) -> Sheet {
        let mut hero = self.hero(place);
        hero.scores.fill("HP", 20);
        self.phones[place].app.save("setting up", Body::Sheet(hero.clone()));
        self.settle();
        hero
    }

    fn wire(&self) -> String {
        self.sent.iter().map(|message| message[3].as_str()).collect()
    }
}

#[test]
fn the_referees_damage_shows_on_every_phone_and_the_player_is_told_by_whom() {
    let mut evening = Evening::new(CITY, 2);
    let hero = evening.sturdy(1);
    evening.step(0, &hero, -3);
    assert_eq!((evening.settle(), evening.hp(&hero)), (1, vec![17; 3]));
    assert_eq!(
        evening.phones[1].result(),
        format!("The referee · {}: HP 20/20 to 17/20.", hero.name)
    );
    assert_eq!(evening.settle(), 0);
    evening.phones[2].go("characters");
    assert!(!evening.phones[2].text().contains(&hero.name));
    evening.phones[2].go("table");
    assert!(evening.phones[2].text().contains("HP 17/20"), "{}", evening.phones[2].text());
}

#[test]
fn a_phone_that_was_away_catches_up_and_an_emptied_relay_is_refilled() {
    let mut evening = Evening::new(CITY, 2);
    let hero = evening.sturdy(1);
    evening.away = vec![1, 2];
    evening.step(1, &hero, -2);
    evening.step(0, &hero, -3);
    evening.settle();
    evening.kept.clear();
    evening.catch_up(0);
    evening.settle();
    evening.away = vec![0, 2];
    evening.catch_up(1);
    evening.settle();
    evening.away = vec![1];
    [0, 2].into_iter().for_each(|place| evening.catch_up(place));
    assert_eq!(evening.hp(&hero), [15; 3]);
}

#[test]
fn a_players_attack_is_played_with_their_dice_against_the_real_foe_in_every_game() {
    for game in Phone::new(0).app.games() {
        let (id, mut evening) = (game.card().id, Evening::new(game.card().id, 1));
        let foe = game.book().document().children("Foes").last().unwrap().title.clone();
        evening.phones[0].app.act(Action::new("referee.add-foes").with(1).with(&foe));
        evening.settle();
        let player = &mut evening.phones[1];
        player.go("table");
        player.tap("Attack ");
        let dock = player.app.screen().page.dock;
        let actions = crate::mechanics::testing::flatten(&dock)
            .into_iter()
            .filter_map(crate::mechanics::testing::control);
        let attack =
            actions.map(|(_, action)| action.clone()).find(|action| action.verb == "live.attack");
        player.app.act(attack.expect(id));
        assert!(
            player.result().contains("Sent"),
            "{id}: {} {:?}",
            player.result(),
            player.controls()
        );
        let thrown = player
            .app
            .result
            .as_ref()
            .expect(id)
            .rolls
            .first()
            .map(|thrown| thrown.roll.faces[0].value);
        evening.settle();
        let referee = &mut evening.phones[0];
        referee.tap("Apply");
        let rolls = &referee.app.result.as_ref().expect(id).rolls;
        assert!(
            thrown.is_some()
                && rolls.iter().any(|own| own
                    .roll
                    .faces
                    .iter()
                    .any(|face| Some(face.value) == thrown)),
            "{id}: {}",
            referee.result()
        );
        assert!(!referee.controls().iter().any(|name| name.starts_with("Apply")));
        let title = referee.app.result.clone().unwrap().title;
        evening.settle();
        assert!(evening.phones[1].result().starts_with(&title), "{id}");
    }
}

#[test]
fn a_player_hears_what_their_shot_did_and_what_became_of_their_sheet_meanwhile() {
    let mut evening = Evening::new(CITY, 1);
    let mut hero = evening.sturdy(1);
    hero.items = vec![Item::new("Blunderbuss (d6 Blast, Bulky, Rest to reload)")];
    evening.phones[1].app.save("setting up", Body::Sheet(hero.clone()));
    evening.phones[0].app.act(Action::new("referee.add-foes").with(1).with("Grumkin: 777 HP"));
    evening.settle();
    evening.phones[1].go("table");
    evening.phones[1].tap("Attack Grumkin");
    evening.phones[1].tap("Blunderbuss");
    evening.step(0, &hero, -3);
    evening.settle();
    evening.phones[0].tap("Apply");
    let verdict = evening.phones[0].app.result.clone().unwrap().verdict;
    evening.settle();
    let (name, told) = (hero.name, evening.phones[1].result());
    let news = format!("{name}: HP 20/20 to 17/20. {name}: Blunderbuss is now Unloaded.");
    assert!(told.ends_with(&format!("{verdict}. {news}")), "{told}");
}

#[test]
fn only_a_blow_by_the_party_is_applied() {
    let mut evening = Evening::new(CITY, 1);
    let said = r#"[{"number":99,"text":"x","attack":{"id":"a","label":"x","faces":[],"action":{"verb":"campaign.delete","who":"","args":[]}}}]"#;
    let referee = &mut evening.phones[0];
    referee.app.act(Action::new("referee.add-foes").with(1).with("Ogre: 9 HP, club (d8)"));
    referee.app.hear(&format!("5\nrogue\n1\nRogue\n{said}"));
    referee.tap("Apply x");
    assert!(referee.result().contains("not an attack") && referee.app.current_campaign().is_some());
}

#[test]
fn no_secret_note_unseen_place_or_foes_number_leaves_its_phone() {
    let mut evening = Evening::new(CITY, 2);
    let mut hero = evening.hero(1);
    hero.set_fact("Mission", "hidden mission");
    hero.set_secret("Mission", true);
    hero.notes = "hidden diary".into();
    evening.phones[1].app.save("setting up", Body::Sheet(hero.clone()));
    let referee = &mut evening.phones[0];
    referee.app.act(Action::new("campaign.notes").with("hidden plot"));
    let text = "# hidden title\nCheck: every turn on hidden\n## hidden (d2)\n1. hidden row\n2. hidden row\n## 1 Door\nA hidden text leads to 777.\n## 777 hidden vault\n";
    referee.app.act(Action::new("adventures.add").with("").with(text));
    for tap in ["Run it", "Start at 1", "A turn passes", "Opening and", "Roll hidden", "Log"] {
        referee.tap(tap);
    }
    referee.fill("Add a note", "hidden note");
    referee.go("table");
    referee
        .app
        .act(Action::new("referee.add-foes").with(1).with("Ogre: STR 17, 4321 HP, club (d8)"));
    evening.settle();
    let referee = &mut evening.phones[0];
    [format!("Attacker: {}", hero.name), "Target: Ogre".into()]
        .iter()
        .for_each(|name| referee.tap(name));
    let dock = referee.app.screen().page.dock;
    let controls = crate::mechanics::testing::flatten(&dock)
        .into_iter()
        .filter_map(crate::mechanics::testing::control);
    let blow = controls
        .map(|(_, action)| action.clone())
        .find(|action| referee.app.game(CITY).deed(action).is_some());
    referee.app.act(blow.unwrap());
    assert!(referee.result().contains("4321"));
    referee.fill("Roll in secret", "on");
    referee.app.act(Action::new("dice.roll").with("").with("d9876"));
    evening.settle();
    let wire = evening.wire();
    for secret in ["hidden", "Mission", "4321", "\"777\"", "9876", "sesame"] {
        assert!(!wire.contains(secret), "{secret} in {wire}");
    }
    let player = &mut evening.phones[2];
    player.go("table");
    assert!(
        player.text().contains("Ogre [Hurt]") && player.text().contains("damage"),
        "{}",
        player.text()
    );
    assert!(player.app.page_stage().scene.all(Kind::Foe).is_empty());
}

#[test]
fn everyone_is_asked_for_a_save_once_and_shown_a_handout() {
    let mut evening = Evening::new("bx-house-rules", 2);
    evening.phones[0].tap("Ask for a save: Breath");
    evening.phones[0].fill("Handout", "<b>Beware");
    evening.phones[0].tap("Show it");
    evening.settle();
    let hero = evening.hero(1);
    evening.phones[1].tap("Roll for");
    assert!(!evening.phones[1].controls().iter().any(|name| name.starts_with("Roll for")));
    evening.settle();
    assert_eq!(evening.phones[0].text().matches(": not yet").count(), 1);
    evening.phones[2].go("table");
    let text = evening.phones[2].text();
    assert!(
        text.contains("<b>Beware")
            && text.contains(&format!("Player 1: {}: Breath save", hero.name)),
        "{text}"
    );
}

#[test]
fn a_replayed_or_newer_message_changes_nothing_and_a_mutated_one_stops_nothing() {
    let mut evening = Evening::new(CITY, 1);
    let hero = evening.sturdy(1);
    evening.phones[1].tap("STR");
    evening.phones[0].tap("A turn passes");
    evening.settle();
    evening.step(0, &hero, -1);
    evening.phones[0].tap("A turn passes");
    evening.settle();
    let disks = |evening: &Evening| -> Vec<_> {
        evening.phones.iter().map(|phone| phone.disk.texts.borrow().clone()).collect()
    };
    let (before, sent) = (disks(&evening), evening.sent.clone());
    for message in sent.iter().rev() {
        evening.deliver(message);
        let [key, slot, phone, text] = message.clone();
        evening.deliver(&[key, slot, phone, text.replacen('1', "2", 1).replace(",20,", ",9,")]);
    }
    assert!(disks(&evening) == before);
    seeded(150, |random| {
        let mut message = rand::seq::IndexedRandom::choose(&sent[..], random).unwrap().clone();
        message[3] = mutate(random, &message[3]);
        evening.deliver(&message);
        evening.phones[1].go("table");
        evening.phones.iter().for_each(|phone| _ = phone.app.screen());
    });
}

#[test]
fn a_new_key_cuts_everyone_off_until_invited_and_an_old_invitation_does_not_undo_it() {
    let mut evening = Evening::new(CITY, 2);
    let (hero, old) = (evening.sturdy(1), evening.invitation());
    evening.phones[0].go("table/setup");
    evening.phones[0].tap("Change the key");
    evening.phones[0].tap("Change it");
    evening.settle();
    assert!(evening.phones[1].result().contains("changed the live table's key"));
    let new = evening.invitation();
    for (place, link, button) in [(1, &new, "Connect"), (1, &old, "Open it"), (2, &old, "Connect")]
    {
        evening.phones[place].go(link);
        evening.phones[place].tap(button);
    }
    evening.step(0, &hero, -5);
    evening.settle();
    assert_eq!(evening.hp(&hero), [15, 15, 20]);
}

#[test]
fn ending_the_table_clears_the_relay_and_everyone_keeps_their_copies() {
    let mut evening = Evening::new(CITY, 1);
    evening.phones[0].go("table/setup");
    evening.phones[0].tap("End the live table");
    evening.phones[0].tap("End it");
    evening.settle();
    assert!(evening.kept.is_empty() && evening.seats.iter().all(Option::is_none));
    assert_eq!(evening.hp(&evening.hero(1)).len(), 2);
}

#[test]
fn a_deleted_character_stays_deleted_and_a_link_still_merges() {
    let mut evening = Evening::new(CITY, 2);
    let (gone, hero) = (evening.hero(2), evening.sturdy(1));
    evening.phones[0].app.act(Action::by(&gone, "characters.delete"));
    evening.step(2, &gone, -1);
    evening.away = vec![1];
    evening.step(1, &hero, -4);
    evening.phones[1].go(&format!("share/sheet/{}", hero.id));
    evening.phones[1].tap("Copy link");
    let link = evening.phones[1].sent();
    evening.phones[2].go(link.split_once("#/").unwrap().1);
    evening.phones[2].tap("Merge");
    evening.settle();
    assert_eq!((evening.hp(&hero), evening.phones[0].app.sheet(&gone.id)), (vec![16; 3], None));
    let campaign = evening.phones[0].app.store.local("campaign");
    evening.phones[0].app.act(characters::new(CITY, "", &campaign));
    evening.settle();
    assert_eq!(evening.phones[2].app.campaign(&campaign).unwrap().members.len(), 4);
}

#[test]
fn the_key_is_in_no_backup_or_file() {
    let mut evening = Evening::new(CITY, 0);
    evening.invitation();
    let referee = &mut evening.phones[0];
    let key = referee.app.relay_of(&referee.app.store.local("campaign")).unwrap().key;
    for verb in ["share.file", "share.backup"] {
        referee.app.act(Action::new(verb));
        assert!(!referee.sent().contains(&key) && !referee.sent().contains("sesame"));
    }
}

#[test]
fn an_address_is_a_websockets_and_its_host_is_the_one_a_browser_would_reach() {
    let host = |typed| {
        Relay::address_in(typed)
            .map(|address| Relay { address, ..Relay::default() }.host().to_owned())
    };
    assert_eq!(host(" WS://a:b@relay.test:8080/x@y "), Ok("relay.test:8080".into()));
    assert_eq!(host("wss://friend.test@stranger.test"), Ok("stranger.test".into()));
    for (typed, why) in [
        ("mqtt://relay.test", "cannot use mqtt://"),
        ("", "such as"),
        ("a.test\\@b.test", "such as"),
    ] {
        assert!(host(typed).unwrap_err().contains(why));
    }
}
