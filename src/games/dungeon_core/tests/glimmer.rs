use super::*;
use crate::mechanics::play;
use crate::rules::widget::Piece;
use crate::rules::{Layout, chance};

fn among_the_dead(free: i64, absorbed: i64) -> (Playtest, String) {
    let mut table = table();
    table.option("glimmer", "on");
    let id = hero(&mut table, &[]);
    table.sheet_mut(&id).scores.set("Glimmer", free);
    table.sheet_mut(&id).scores.set("Absorbed", absorbed);
    (table, id)
}

fn held(table: &Playtest, id: &str) -> (i64, i64) {
    (table.score(id, "Glimmer"), table.score(id, "Absorbed"))
}

#[test]
fn glimmer_is_an_option_that_older_characters_can_join() {
    let mut table = table();
    let old = table.make_seeded("", 1);
    assert!(!table.text(&old).contains("Glimmer"));
    table.option("glimmer", "on");
    let new = table.make_seeded("", 2);
    table.tap(&old, "Take your starting Glimmer", "");
    assert_eq!([held(&table, &old), held(&table, &new)], [(10, 0); 2]);
}

#[test]
fn negative_starting_glimmer_counts_as_none() {
    let mut table = table();
    let old = table.make_seeded("", 1);
    table.option("glimmer", "on");
    table.option("glimmer-start", "-5");
    assert_eq!(table.rules().number("glimmer-start"), -5);
    let new = table.make_seeded("", 2);
    table.tap(&old, "Take your starting Glimmer", "");
    assert_eq!([held(&table, &old), held(&table, &new)], [(0, 0); 2]);
}

#[test]
fn death_takes_half_and_then_a_die() {
    for (half, die, left, verdict) in [
        ("down", "4", 2, "Survives with 2"),
        ("down", "6", 0, "Edda is dead"),
        ("up", "4", 1, "Survives with 1"),
    ] {
        let (mut table, id) = among_the_dead(11, 0);
        table.option("glimmer-half", half);
        assert_eq!(table.tap(&id, "Die", die).verdict, verdict);
        assert_eq!(held(&table, &id), (left, 0));
        assert_eq!(table.standing(&id) == crate::rules::Standing::Dead, left == 0);
    }
}

#[test]
fn death_takes_free_glimmer_first_and_can_cost_a_level() {
    let (mut table, id) = among_the_dead(6, 30);
    table.tap(&id, "Find an item", "Pale sword, 40");
    assert!(table.tap(&id, "Die", "2").working(false).ends_with("Level 3 to 2."));
    assert_eq!(held(&table, &id), (0, 16));
    assert!(table.text(&id).contains("Pale sword [40 Glimmer]"));
}

#[test]
fn the_chance_of_surviving_rises_with_every_two_glimmer() {
    let odds = ["0/1", "1/6", "1/3", "1/2", "2/3", "5/6", "1/1"];
    let shown = ["0%", "17%", "33%", "50%", "67%", "83%", "100%"];
    for total in 0..16 {
        let (table, id) = among_the_dead(total, 0);
        let step = ((total - 1).max(0) / 2).min(6) as usize;
        assert_eq!(
            table.chance(&find(&table.page(&id), "Die"), |_, entry| entry
                .verdict
                .starts_with("Survives")),
            odds[step]
        );
        assert_eq!(note(&table.page(&id), "Die"), format!("{} to survive", shown[step]));
    }
    let (table, id) = among_the_dead(20, 0);
    let die = find(&table.page(&id), "Die");
    let twice = chance(table.rules(), &|ctx| {
        let mut scene = table.scene.clone();
        play(&*table.game, &mut scene, &die, ctx)?;
        play(&*table.game, &mut scene, &die, ctx)?;
        Ok(ctx.entry.verdict.starts_with("Survives"))
    });
    assert_eq!(twice.unwrap().to_string(), "5/12");
}

#[test]
fn levels_follow_what_is_absorbed() {
    for (absorbed, level) in
        [(-5, 1), (9, 1), (10, 2), (29, 2), (30, 3), (60, 4), (99, 4), (100, 5)]
    {
        let (table, id) = among_the_dead(0, absorbed);
        assert!(table.text(&id).ends_with(&format!("Level {level}")), "{absorbed}");
    }
    let (mut table, id) = among_the_dead(10, 0);
    table.option("level-step", "3");
    assert!(table.tap(&id, "Absorb", "9").working(false).ends_with("Level 1 to 3."));
    assert_eq!(held(&table, &id), (1, 9));
}

#[test]
fn only_free_glimmer_is_traded_given_or_made_solid() {
    let (mut table, id) = among_the_dead(10, 50);
    let friend = hero(&mut table, &[]);
    table.tap(&id, "Find", "5");
    table.tap(&id, "Trade", "2, Ferry token");
    table.tap(&id, "Give", "3");
    table.tap(&id, "Manifest", "Sword, 4");
    table.tap(&id, "Enhance", "1, burns cold, 1");
    table.tap(&id, "Enhance", "1, sings, 2");
    assert_eq!((held(&table, &id), table.score(&friend, "Glimmer")), ((3, 50), 3));
    assert!(table.text(&id).contains("- Ferry token\n- Sword: burns cold, sings [7 Glimmer]"));
    let absorb = find(&table.page(&id), "Absorb");
    assert!(table.refusal(&absorb, "4").contains("has 3 free"));
    assert!(table.refusal(&absorb, "-4").contains("at least 1"));
}

#[test]
fn glimmer_is_wrested_from_foes() {
    let (mut table, id) = among_the_dead(1, 0);
    let ghost = table.foe("Ghost: Cold +2, Glimmer 2d6", "3, 4");
    table.tap(&ghost, "Wrest", "");
    assert_eq!((table.score(&id, "Glimmer"), table.score(&ghost, "Glimmer")), (8, 0));
}

#[test]
fn beings_and_items_look_faint_or_solid() {
    let looks = |table: &Playtest, id: &str| {
        let page = table.page(id);
        ["faint", "solid"].map(|class| {
            flatten(&page).iter().any(
                |widget| matches!(widget.piece(), Piece::Group(Layout::Styled(own), _) if *own == class),
            )
        })
    };
    for (total, expected) in
        [(4, [true, false]), (5, [false; 2]), (29, [false; 2]), (30, [false, true])]
    {
        let (table, id) = among_the_dead(2, total - 2);
        assert_eq!(looks(&table, &id), expected, "{total}");
    }
    let (mut table, id) = among_the_dead(10, 0);
    table.tap(&id, "Manifest", "Spoon, 1");
    table.tap(&id, "Find an item", "Crown, 30");
    assert_eq!(looks(&table, &id), [true, true]);
}

#[test]
fn a_beaten_foes_glimmer_waits_after_the_fight() {
    let (mut table, id) = among_the_dead(3, 0);
    let wisp = table.foe("Wisp: Glow +1, Glimmer 5", "");
    table.foe("Shade: Chill +1, Glimmer 9", "");
    table.sheet_mut(&wisp).scores.set("Stress", 99);
    let offers = table.play(&Action::new("referee.end-fight"), "").offers;
    assert_eq!((offers.len(), &*offers[0].label), (1, "Take 5 Glimmer from Wisp"));
    table.play(&offers[0].action, "");
    assert_eq!(held(&table, &id), (8, 0));
    assert!(table.refusal(&offers[0].action, "").contains("already"));
}

#[test]
fn glimmer_shows_away_from_its_campaign_but_not_in_one_that_has_none() {
    let (mut table, id) = among_the_dead(3, 0);
    table.option("glimmer", "off");
    "elsewhere".clone_into(&mut table.sheet_mut(&id).campaign);
    assert!(table.text(&id).contains("Free Glimmer 3"));
    table.scene.add(Sheet::new(ID, Kind::Group));
    assert!(!table.text(&id).contains("Free Glimmer"));
}
