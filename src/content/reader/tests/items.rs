use super::book;
use crate::content::reader::*;

/// The name, count, bonus, each quality with its figures, the notes and what was assumed or offered.
fn said(line: &str, plays_as: PlaysAs) -> String {
    let reading = book().vocabulary().item(line, "", &plays_as);
    let gear = &reading.value;
    let mut parts = vec![gear.name.clone()];
    parts.extend(gear.count.map(|count| format!("×{count}")));
    parts.extend((gear.magic != 0).then(|| format!("{:+}", gear.magic)));
    for quality in gear.qualities.iter().filter(|quality| quality.name != COUNT) {
        let amounts = quality.amounts.iter().map(Amount::to_string);
        let all = [quality.name.clone()].into_iter().chain(amounts).chain(quality.scores.clone());
        parts.push(
            format!("{} {}", all.collect::<Vec<_>>().join(" "), quality.words).trim().to_owned(),
        );
    }
    parts.extend(reading.unread.iter().map(|note| format!("“{note}”")));
    parts.extend(reading.assumed.iter().map(|assumed| format!("[{assumed}]")));
    parts.extend(gear.near.iter().map(|near| format!("{near}?")));
    parts.join(" | ")
}

#[track_caller]
fn check(plays_as: PlaysAs, cases: &[(&str, &str)]) {
    for (line, expected) in cases {
        assert_eq!(said(line, plays_as.clone()), *expected, "{line}");
    }
}

#[test]
fn a_name_matches_whole_whatever_its_case_spacing_plural_or_bonus() {
    check(
        PlaysAs::Typed,
        &[
            ("chain-mail", "chain-mail | Armour 2"),
            ("Long Sword +1", "Long Sword | +1 | Damage d8 | Melee"),
            ("+2 shortsword", "shortsword | +2 | Damage d6 | Melee"),
            ("Sword -1", "Sword | -1 | Damage d8 | Melee"),
            ("3 axes", "axes | ×3 | Damage d6 | Bulky"),
            ("Clubs x2", "Clubs | ×2 | Damage d6 | Bulky"),
            ("Torches (4)", "Torches | ×4"),
            ("10 ft pole", "10 ft pole"),
            ("Gosling", "Gosling"),
            ("Scroll of Shield", "Scroll of Shield"),
            ("Sword belt", "Sword belt"),
        ],
    );
}

#[test]
fn a_near_miss_is_offered_when_typed_and_assumed_for_the_books_own_lines() {
    check(
        PlaysAs::Typed,
        &[
            ("Rusty short sword", "Rusty short sword | Short sword?"),
            ("Sword of Flame", "Sword of Flame | Sword?"),
            ("Pawn ticket for a sword", "Pawn ticket for a sword"),
            ("Sheild", "Sheild | Shield?"),
            ("Railgun (d10)", "Railgun | Damage d10 | Gun?"),
            ("Old sword (d6)", "Old sword | Damage d6"),
        ],
    );
    check(
        PlaysAs::Unsaid,
        &[
            ("Ornate pistol (d6)", "Ornate pistol | Damage d6 | Ranged | [plays as Gun]"),
            ("Sheild", "Sheild | Shield?"),
        ],
    );
}

#[test]
fn a_correction_outranks_the_reading() {
    check(
        PlaysAs::Entry("Sword".into()),
        &[
            ("Sling", "Sling | Damage d8 | Melee"),
            ("Stick (d4, Bulky)", "Stick | Damage d4 | Bulky | Melee"),
        ],
    );
    check(PlaysAs::Gear, &[("2 swords (d8)", "swords | ×2 | “d8”")]);
    check(PlaysAs::Written, &[("Toy sword", "Toy sword")]);
}

#[test]
fn dice_belong_to_their_clause_and_a_clause_is_read_whole_or_not_at_all() {
    check(
        PlaysAs::Typed,
        &[
            ("Cup (worth d6 gc)", "Cup | “worth d6 gc”"),
            ("Gem (2d6 x 10 gp)", "Gem | “2d6 x 10 gp”"),
            ("Flare (burns for d6 hours)", "Flare | “burns for d6 hours”"),
            ("Tonic (heals d6 strength)", "Tonic | Heals d6 STR"),
            ("Herbs (restore STR and DEX)", "Herbs | Restores STR DEX"),
            ("Blade (1d8 - 1, two handed)", "Blade | Damage d8-1 | Bulky"),
            ("Maul (2-12)", "Maul | Damage 2d6"),
            ("Arquebus (d8, quick to reload)", "Arquebus | Damage d8 | “quick to reload”"),
            ("Arquebus (d8 ranged; rest to reload)", "Arquebus | Damage d8 | Ranged | Reloads"),
            ("Fang (d4 + 5% chance of fever)", "Fang | Damage d4 | “+ 5% chance of fever”"),
            ("Hound (d6 bite)", "Hound | Damage d6 | “bite” | [damage d6]"),
            ("Cloak (Armor: 1 against fire)", "Cloak | Armour 1 fire"),
            ("claws d8", "claws | Damage d8"),
            ("Pike: d8, bulky", "Pike | Damage d8 | Bulky"),
        ],
    );
}

#[test]
fn a_line_with_no_brackets_is_given_them() {
    let tidied = |line| book().vocabulary().item(line, "", &PlaysAs::Typed).value.tidied.clone();
    assert_eq!(tidied("claws d8").unwrap(), "claws (d8)");
    assert_eq!(tidied("2 pikes - d8, bulky").unwrap(), "2 pikes (d8, bulky)");
    assert_eq!([tidied("Rope, 50 ft"), tidied("Pike (d8)")], [None, None]);
}

#[test]
fn effects_come_from_braces_a_phrase_or_the_entry_and_never_from_prose() {
    let effects = |line| book().vocabulary().item(line, "", &PlaysAs::Typed).value.effects.clone();
    let written = |braces| split_effects(braces).1;
    assert_eq!(effects("Potions of Healing"), written("{target: heal d6+1}"));
    assert_eq!(effects("Salve (restores 2 HP)"), written("{target: heal 2 HP; spend a use}"));
    assert_eq!(effects("Herbs (restores STR & DEX)"), written("{fill STR; fill DEX}"));
    assert_eq!(effects("Potion of healing (it kills) {gain Dead}"), written("{gain Dead}"));
    assert_eq!(effects("Letter (it says that the spring heals 9 HP)"), []);
}

#[test]
fn braces_that_are_not_effects_are_prose() {
    for line in ["Roll {3d6}", "{d6+1}", "Boots {well-made}", "Ring {cursed}", "{}", "a}"] {
        assert_eq!(split_effects(line), (line, Vec::new()));
    }
    let (prose, effects) =
        split_effects("Burn. {targets: save DEX; on 1: self: HP - d4; deal 2d6, half on pass}");
    let aims: Vec<_> = effects.iter().map(|effect| effect.aim.clone()).collect();
    assert_eq!((prose, aims), ("Burn.", vec![Aim::Many(None), Aim::Actor, Aim::Many(None)]));
}
