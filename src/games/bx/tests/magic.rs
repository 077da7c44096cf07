use super::*;
use crate::rules::Span;

fn caster(table: &mut Playtest, class: &str, level: i64, spell: &str) -> String {
    let id = hero(table, "Ann", class, level, &[]);
    table.sheet_mut(&id).items.push(Item::new(spell).listed("spells"));
    id
}

#[test]
fn a_new_caster_has_every_slot_filled() {
    let mut table = table();
    for (class, prepared) in [("Cleric", 0), ("Elf", 1), ("Magic-User", 1), ("Fighter", 0)] {
        let id = table.make_seeded(class, 2);
        assert_eq!(
            ["spells", "spell book"].map(|list| table.sheet(&id).list(list).len()),
            [prepared; 2]
        );
    }
    let id = hero(&mut table, "Ann", "Cleric", 1, &[]);
    table.play(&table.by(&id, "edit.reroll").with("Level"), "6, 1,1,1,1,1,1, 1,1,2, 1,2, 1, 1");
    has(&table.text(&id), "Level 1: 2 of 2 · Level 2: 2 of 2 · Level 3: 1 of 1 · Level 4: 1 of 1");
    has(&table.text(&id), "Detect Evil: 120 ft · 6 turns · Ill intent");
}

#[test]
fn a_spell_is_learned_prepared_spent_and_prepared_again() {
    let mut table = table();
    let id = hero(&mut table, "Ann", "Magic-User", 1, &[]);
    for button in ["Learn Sleep", "Prepare Sleep"] {
        let action = find(&table.game.tool("spells", Some(table.sheet(&id)), table.view()), button);
        table.play(&action, "");
    }
    let cast = table.control(&id, "Cast Sleep");
    assert_eq!(table.play(&cast, "4, 5, 1, 2, 3, 4").verdict, "Sleep: 9 HD");
    assert_eq!(table.scene.timers[0].left, 10);
    has(&table.refusal(&cast, ""), "spent");
    table.tap(&id, "Prepare again", "");
    assert_eq!(table.control(&id, "Cast Sleep"), cast);
}

#[test]
fn durations_grow_with_the_caster() {
    for (spell, script, timer) in [
        ("Light", "", Some((11, Span::Turn))),
        ("Fly", "0, 2", Some((7, Span::Turn))),
        ("Hold Person", "2", Some((5, Span::Turn))),
        ("Web", "", Some((48, Span::Turn))),
        ("Infravision", "0", Some((1, Span::Day))),
        ("Charm Person", "", None),
        ("Telekinesis", "", None),
        ("Ann's Own Hex", "", None),
    ] {
        let mut table = table();
        let id = caster(&mut table, "Magic-User", 5, spell);
        table.tap(&id, &format!("Cast {spell}"), script);
        assert_eq!(
            table.scene.timers.first().map(|timer| (timer.left, timer.span)),
            timer,
            "{spell}"
        );
    }
}

#[test]
fn a_fire_ball_is_a_d6_per_level_halved_by_a_save() {
    let mut table = table();
    let id = caster(&mut table, "Elf", 5, "Fire Ball");
    let ogres = [(); 2].map(|()| listed(&mut table, "Ogre", 20));
    table.fight(&[&id], &ogres.each_ref().map(String::as_str), "Fire Ball", "13, 14, 3,3,3,3,3");
    assert_eq!(ogres.map(|ogre| table.score(&ogre, "HP")), [5, 13]);
}

#[test]
fn magic_missile_gains_darts_at_level_six() {
    for (level, script, left) in [(5, "3", 16), (6, "3, 3, 3", 8)] {
        let mut table = table();
        let id = caster(&mut table, "Magic-User", level, "Magic Missile");
        let ogre = listed(&mut table, "Ogre", 20);
        table.fight(&[&id], &[&ogre], "Magic Missile", script);
        assert_eq!(table.score(&ogre, "HP"), left);
    }
}

#[test]
fn a_cure_heals_whoever_is_chosen() {
    let mut table = table();
    let id = caster(&mut table, "Cleric", 2, "Cure Light Wounds");
    let bo = hero(&mut table, "Bo", "Fighter", 1, &[]);
    table.tap(&bo, "Damage", "20");
    table.tap(&id, "Cast Cure Light Wounds", "1, 4, 2");
    assert_eq!(["HP", "Coma turns"].map(|name| table.score(&bo, name)), [5, 2]);
}

#[test]
fn every_spell_has_a_range_a_duration_and_an_effect() {
    let table = table();
    let book = table.rules().book;
    for level in [book.children("Cleric spells"), book.children("Magic-user spells")].concat() {
        for (name, line) in level.fields() {
            let (words, _) = crate::content::reader::split_effects(line);
            assert!(line.splitn(3, "; ").count() == 3 && words.ends_with('.'), "{name}");
        }
    }
}

#[test]
fn darts_go_round_the_targets_and_a_single_dart_asks_for_one() {
    for (level, script, left) in [(1, "1, 3", [20, 16]), (6, "1, 2, 3", [14, 17])] {
        let mut table = table();
        let ann = caster(&mut table, "Magic-User", level, "Magic Missile");
        let ogres = [(); 2].map(|()| listed(&mut table, "Ogre", 20));
        table.fight(&[&ann], &[&ogres[0], &ogres[1]], "Magic Missile", script);
        assert_eq!(ogres.map(|ogre| table.score(&ogre, "HP")), left);
    }
}

#[test]
fn a_spell_cast_from_the_sheet_in_a_fight_asks_for_its_targets() {
    let mut table = table();
    let ann = caster(&mut table, "Magic-User", 1, "Magic Missile");
    let ogre = listed(&mut table, "Ogre", 20);
    let cast = table.control(&ann, "Cast Magic Missile");
    assert_eq!(table.prompt(&cast, ""), "Magic Missile: on whom?");
    table.play(&cast, "0, 3");
    assert_eq!(table.score(&ogre, "HP"), 16);
}

#[test]
fn sleep_takes_the_weakest_who_then_give_their_xp_or_wake() {
    let mut table = table();
    let ann = caster(&mut table, "Magic-User", 1, "Sleep");
    let lines = ["Bear: HD 4", "Orc: HD 1, XP 10", "Bones: HD 1, undead", "Wolf: HD 2, XP 20"];
    let foes = lines.map(|line| table.foe(&format!("{line}, HP 5"), ""));
    let entry =
        table.fight(&[&ann], &foes.each_ref().map(String::as_str), "Sleep", "2, 2, 1, 1, 1, 1");
    has(&entry.to_string(), "Asleep: Orc, Wolf. Left alone: Bear, Bones.");
    let asleep = table.scene.clone();
    table.play(&Action::new("referee.end-fight"), "");
    assert_eq!(table.scene.rewards()[0].label, "Share 30 XP");
    table.scene = asleep;
    has(&pass(&mut table, Span::Day, "").to_string(), "Orc wakes. Wolf wakes.");
}

#[test]
fn hold_person_paralyses_the_persons_who_fail_until_its_time_is_up() {
    let mut table = table();
    let ann = caster(&mut table, "Magic-User", 2, "Hold Person");
    let foes = ["Orc", "Bandit", "Zombie", "Wolf"].map(|name| listed(&mut table, name, 5));
    let marked = foes.each_ref().map(String::as_str);
    // Four are reached. The orc fails, the bandit saves, and the wolf is said to be no person.
    let entry = table.fight(&[&ann], &marked, "Hold Person", "4, 15, 15, 0");
    has(&entry.to_string(), "Zombie is unaffected: persons only.");
    assert_eq!(marked.map(|id| table.standing(id).word()), ["Paralysed", "", "", ""]);
    pass(&mut table, Span::Turn, "");
    has(&pass(&mut table, Span::Turn, "").to_string(), "No longer Paralysed");
}

#[test]
fn another_form_spends_the_same_spell_and_may_hinder_the_save() {
    let mut table = table();
    let ann = caster(&mut table, "Cleric", 4, "Hold Person");
    let orc = listed(&mut table, "Orc", 5);
    table.fight(&[&ann], &[&orc], "Hold One Person", "17");
    assert!(table.sheet(&orc).is("Paralysed"));
    has(&table.refusal(&table.by(&ann, "cast").with(0), ""), "spent");
}

#[test]
fn a_reversed_cure_wounds_whether_it_is_reversed_when_cast_or_prepared() {
    for (prepared, button) in
        [("Cure Light Wounds", "Cast as Cause"), ("cause light wounds", "Cast")]
    {
        let mut table = table();
        let ann = caster(&mut table, "Cleric", 2, prepared);
        let ogre = listed(&mut table, "Ogre", 20);
        has(&table.text(&ann), "Level 1: 1 of 1");
        table.tap(&ann, button, "0, 4");
        assert_eq!(table.score(&ogre, "HP"), 15);
    }
}

#[test]
fn bless_striking_and_shield_count_in_attacks() {
    let mut table = table();
    let bo = hero(&mut table, "Bo", "Fighter", 1, &["Sword", "Sling"]);
    let wolf = listed(&mut table, "Wolf", 20);
    for spell in ["Bless", "Striking"] {
        let cleric = caster(&mut table, "Cleric", 6, spell);
        table.fight(&[&cleric], &[&bo], spell, "");
    }
    assert_eq!(table.fight(&[&bo], &[&wolf], "Sword", "11, 3, 4").verdict, "8 damage");
    let ann = caster(&mut table, "Magic-User", 1, "Shield");
    table.tap(&ann, "Cast Shield", "");
    has(&table.text(&ann), "AC 4 [15]");
    assert_eq!(table.fight(&[&bo], &[&ann], "Sling", "15").verdict, "Miss");
    assert_eq!(table.fight(&[&bo], &[&ann], "Sword", "14, 1, 1").verdict, "3 damage");
}

#[test]
fn a_death_spell_takes_the_weakest_of_the_living_who_fail() {
    let mut table = table();
    let ann = caster(&mut table, "Magic-User", 11, "Death Spell");
    let foes = ["Ogre", "Orc", "Zombie", "Wolf"].map(|name| listed(&mut table, name, 9));
    let marked = foes.each_ref().map(String::as_str);
    table.fight(&[&ann], &marked, "Death Spell", "1, 1, 1, 2, 11, 12");
    assert_eq!(marked.map(|id| table.sheet(id).is("Dead")), [false, true, false, false]);
}

#[test]
fn the_dead_are_raised_with_one_hit_point() {
    let mut table = table();
    let ann = caster(&mut table, "Cleric", 7, "Raise Dead");
    let bo = hero(&mut table, "Bo", "Fighter", 1, &[]);
    table.tap(&bo, "Damage", "30");
    table.tap(&ann, "Cast Raise Dead", "1");
    assert_eq!(
        (table.score(&bo, "HP"), &table.sheet(&bo).conditions[..]),
        (1, &["Bedridden".to_owned()][..])
    );
}

#[test]
fn a_spell_acts_by_its_braces_whatever_its_words() {
    let book = include_str!("../book.md")
        .replace("Deals d6 per level in a 20 ft radius, or half on a save.", "Heals nobody.");
    let mut table = Playtest::new(Rc::new(Bx(crate::rules::Book::new(book.into()))));
    let ogre = listed(&mut table, "Ogre", 20);
    for (line, name, script, left) in [
        ("Fireball", "Fireball", "14, 6, 6", 14),
        ("Zap (Deals d6, or half)", "Zap", "", 14),
        ("Fire Ball (a feeble one) {target: deal 1}", "Fire Ball", "", 13),
    ] {
        let ann = caster(&mut table, "Elf", 2, line);
        table.fight(&[&ann], &[&ogre], name, script);
        assert_eq!(table.score(&ogre, "HP"), left, "{line}");
    }
}

#[test]
fn a_save_that_the_game_lacks_is_refused_with_the_right_ones() {
    let mut table = table();
    let ogre = listed(&mut table, "Ogre", 20);
    for (save, why) in [("DEX", "They are Death, Wands"), ("Death, elves only", "no limit")] {
        let ann = caster(&mut table, "Elf", 1, &format!("Hex {{target: save {save}}}"));
        has(&table.refusal(&table.by(&ann, "cast").with(0).with(&ogre), ""), why);
    }
}

#[test]
fn a_former_classs_spells_are_stamped_and_not_offered_in_a_fight() {
    let mut table = table();
    let ann = caster(&mut table, "Magic-User", 1, "Sleep");
    let orc = listed(&mut table, "Orc", 5);
    table.play(&table.by(&ann, "edit.fact").with("Class").with("Fighter"), "");
    has(&table.text(&ann), "Not for this class");
    let fight = table.clash(&[&ann], &[&orc]);
    let controls = crate::mechanics::testing::flatten(&fight).into_iter();
    assert!(
        controls.filter_map(crate::mechanics::testing::control).all(|(_, it)| it.verb != "cast")
    );
}

#[test]
fn a_spell_written_twice_fills_two_slots_and_is_cast_twice() {
    let mut table = table();
    let id = caster(&mut table, "Magic-User", 3, "Light x2");
    table.sheet_mut(&id).items.push(Item::new("Fly").listed("spells"));
    has(&table.text(&id), "Level 1: 2 of 2 · Level 2: 0 of 1 · Level 3: 1 of 0");
    let cast = table.control(&id, "Cast Light x2");
    table.play(&cast, "");
    table.play(&cast, "");
    has(&table.refusal(&cast, ""), "spent");
}
