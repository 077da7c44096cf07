//! Verbs as the first release wrote them, which its timers, rewards and waiting questions hold.

use crate::games::black_sword::tests::barbarian;
use crate::games::built_in;
use crate::rules::{Action, Deed};

fn words(verb: &str, args: &[&str]) -> Action {
    args.iter().fold(Action::new(verb).of("a"), Action::with)
}

#[test]
fn who_acts_on_whom_is_read_from_the_same_words() {
    for (game, action) in [
        ("black-sword-hack", words("attack", &["|||Plain", "0", "usual", "a", "b c"])),
        ("black-sword-hack", words("attack", &["Advantage|||", "2", "4294967295", "a", "b c"])),
        ("black-sword-hack", words("defend", &["|||", "0", "DEX", "a", "b c"])),
        ("bx-house-rules", words("attack", &["a", "b c", "", "Charge", "-1", "on"])),
        ("bx-house-rules", words("cast", &["3", "b c"])),
        ("bx-house-rules", words("aid", &["b c", "a"])),
        ("dungeon-core", words("clash", &["Climbing", "on", "", "No skill", "a", "b c"])),
        ("hyperborea", words("attack", &["", "0", "Bronze axe", "a", "b c"])),
        ("city-of-the-damned", words("attack", &["a", "best", "b c", "Impaired", "0", "1"])),
    ] {
        let game = built_in().into_iter().find(|other| other.card().id == game).unwrap();
        let Some(Deed::Effort { by, on }) = game.deed(&action) else { panic!("{action:?}") };
        assert_eq!((by.join(" "), on.join(" ")), ("a".into(), "b c".into()), "{action:?}");
    }
}

#[test]
fn a_word_that_is_no_longer_written_is_still_read() {
    let mut player = barbarian();
    player.set("HP", 2);
    player.play(&words("sacrifice", &["0", "7", "0"]).of(&player.id), "");
    assert_eq!(player.score("HP"), 7);
    player.set("HP", 0);
    let tended = player.play(&words("fallen", &["surgeon"]).of(&player.id), "1, 2");
    assert!(tended.to_string().contains("d4"), "{tended}");
}
