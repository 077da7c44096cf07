use super::*;
use crate::games::from_markdown;

const KNIGHTS: &str = "# Gutter Knights

Chivalry, below street level. Bring boots.

## Character
- **Strength**: 3d6
- Nerve: 3d6
- hit protection: d6
- Gold: 2d6
- Gear: [[Weapon]]; [[Trinket]]; Rope

## Weapon (d2)
1. Cudgel (d6)
2. No weapon. Run.

## Trinket (d2)
1. [[2d4]] candles
2. Old cloak. Moth-eaten; 1 Armour against ranged weapons only.
";

#[test]
fn a_copy_of_a_shipped_game_plays_exactly_like_it() {
    for mut original in [city(), second(), first()] {
        let card = original.game.card();
        let mut copy = Playtest::new(from_markdown(card.id, &original.game.book().text));
        let same = copy.game.card();
        assert_eq!(
            [same.title, same.blurb, same.hero, same.group, same.accent],
            [card.title, card.blurb, card.hero, card.group, card.accent]
        );
        assert_eq!(copy.game.tools().len(), original.game.tools().len());
        for seed in 0..6 {
            let (one, other) = (original.make_seeded("", seed), copy.make_seeded("", seed));
            assert_eq!(original.page(&one), copy.page(&other));
        }
    }
}

#[test]
fn a_few_bullets_make_a_game_with_the_shared_rules() {
    let mut table = Playtest::new(from_markdown("knights", KNIGHTS));
    assert_eq!(table.game.card().blurb, "Chivalry, below street level.");
    assert_eq!(table.game.abilities(), ["STR", "Nerve"]);
    let id = table.make("", "1,2,3, 4,4,4, 2, 3,3, 2, 2");
    assert_eq!(
        lines(&table, &id),
        ["Old cloak (Moth-eaten; 1 Armour against ranged weapons only)", "Rope"]
    );
    assert!(table.text(&id).contains("Gold 6"));
    assert_eq!(table.tap(&id, "Nerve", "12").verdict, "Passed");
    assert_eq!(table.play(&Action::new("reaction"), "12").verdict, "Favourable");
    assert_eq!(hurt(&mut table, &id, 3, "0, 1").verdict, "Scarred");
}

#[test]
fn a_book_may_replace_a_shared_section() {
    let mut table = Playtest::new(from_markdown(
        "knights",
        &format!("{KNIGHTS}\n## Scars (d2)\n1-2. Dented (add d4 to Nerve)"),
    ));
    let id = seat(&mut table, "5 HP");
    hurt(&mut table, &id, 5, "3");
    assert_eq!(scores(&table, &id, ["Nerve"]), [13]);
}

#[test]
fn recipes_that_name_themselves_come_to_an_end() {
    let again = "- Start from: Character\n- A: Loop\n- B: Loop\n- C: Loop\n";
    let mut table = Playtest::new(from_markdown(
        "loop",
        &format!("# Loop\n## Character\n{again}### Loop\n{again}"),
    ));
    let id = table.make("", "");
    let labels = table.sheet(&id).facts.iter().map(|fact| &fact.label);
    assert_eq!(labels.collect::<Vec<_>>(), ["A", "B", "C", "Hack"]);
    let empty = Playtest::new(from_markdown("empty", "# Empty"));
    let made = empty.run("", |ctx| empty.game.make("", &empty.scene, ctx));
    assert!(matches!(made, Err(Pause::Refused(why)) if why.contains("## Character")));
}
