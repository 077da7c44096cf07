use super::*;
use crate::mechanics::testing::flatten;
use crate::rules::Span;
use crate::rules::widget::Piece;

fn foes(table: &mut Playtest, hit_dice: &[&str]) -> Vec<String> {
    hit_dice.iter().map(|dice| table.foe(&format!("HD {dice}, AC 9, HP 30"), "")).collect()
}

#[test]
fn an_attack_needs_thac0_less_armour_class() {
    let mut table = table();
    let ann = hero(&mut table, "Ann", "Fighter", 4, &["Sword +1", "Short bow"]);
    set(&mut table, &ann, "STR", 13);
    set(&mut table, &ann, "DEX", 3);
    let wolf = table.foe("Wolf: HD 2, AC 5, HP 9, bite d6", "");
    let page = table.clash(&[&ann], &[&wolf]);
    let hit = |name| table.chance(&find(&page, name), |_, entry| entry.verdict != "Miss");
    assert_eq!([hit("Sword"), hit("Short bow")], ["11/20", "3/10"]);
    let noted = |widget: &&Widget| matches!(widget.piece(), Piece::Button(button) if button.note == "hit 55%, drop 14%");
    assert!(flatten(&page).iter().any(noted));
    let entry = table.fight(&[&ann], &[&wolf], "Sword", "10, 3");
    has(
        &entry.to_string(),
        "Ann (Sword +1) hits Wolf: d20 10 + 4 against AC 5 [14]. d8 3 + 2: 5 damage. Wolf: HP 9 to 4.",
    );
}

#[test]
fn only_the_matrix_caps_the_number_needed() {
    let mut table = table();
    let ann = hero(&mut table, "Ann", "Fighter", 1, &["Sword +3"]);
    let foe = table.foe("HD 1, AC -5, HP 9", "");
    let attack = find(&table.clash(&[&ann], &[&foe]), "Sword");
    assert_eq!(table.chance(&attack, |_, entry| entry.verdict != "Miss"), "1/5");
    table.option("ascending-ac", "on");
    assert_eq!(table.chance(&attack, |_, entry| entry.verdict != "Miss"), "1/20");
}

#[test]
fn a_lone_attack_says_what_it_would_hit() {
    let mut table = table();
    let id = hero(&mut table, "Pip", "Halfling", 1, &["Dagger", "Potion (heals d6)"]);
    set(&mut table, &id, "STR", 3);
    assert_eq!(table.tap(&id, "Attack with Dagger", "15, 2").verdict, "Hits AC 7 [12] for 1");
    table.draft("manner", "Throw");
    table.option("variable-damage", "off");
    assert_eq!(table.tap(&id, "Attack with Dagger", "15, 6").verdict, "Hits AC 3 [16] for 6");
    assert_eq!(super::super::gear::weapons(table.sheet(&id), table.rules()).len(), 1);
}

#[test]
fn a_back_stab_gets_four_to_hit_and_double_damage() {
    let mut table = table();
    let nym = hero(&mut table, "Nym", "Thief", 1, &["Dagger"]);
    let orc = listed(&mut table, "Orc", 8);
    table.draft("manner", "Back-stab");
    assert_eq!(table.fight(&[&nym], &[&orc], "Dagger", "9, 3").verdict, "6 damage");
}

#[test]
fn multiple_attacks_are_legal_up_to_the_level_in_hit_dice() {
    for (hit_dice, verdict) in [
        (&["1", "1", "1"][..], "Legal"),
        (&["1", "2"], "Legal"),
        (&["1/2", "1+1", "1-1"], "Legal"),
        (&["8"], ""),
        (&["2", "2"], "Too many"),
        (&["1", "1", "1", "1"], "Too many"),
    ] {
        let mut table = table();
        let ann = hero(&mut table, "Ann", "Fighter", 3, &["Sword"]);
        let foes = foes(&mut table, hit_dice);
        let foes: Vec<_> = foes.iter().map(String::as_str).collect();
        assert_eq!(advice(&table, &ann, &foes).split(':').next(), Some(verdict));
        let asked = if verdict == "Too many" { "1," } else { "" };
        table.fight(
            &[&ann],
            &foes,
            "Sword",
            &format!("{asked}{}", vec!["15, 2"; foes.len()].join(",")),
        );
        assert!(foes.iter().all(|foe| table.score(foe, "HP") == 28));
    }
}

#[test]
fn only_the_martial_in_melee_have_multiple_attacks() {
    for (class, weapon, option) in
        [("Cleric", "Mace", "on"), ("Fighter", "Sling", "on"), ("Fighter", "Mace", "off")]
    {
        let mut table = table();
        table.option("multiple-attacks", option);
        let ann = hero(&mut table, "Ann", class, 3, &[weapon]);
        let foes = foes(&mut table, &["1", "1"]);
        table.fight(&[&ann], &[&foes[0], &foes[1]], weapon, "15, 2");
        assert_eq!(table.score(&foes[1], "HP"), 30);
    }
}

#[test]
fn a_monster_made_martial_spreads_its_attacks() {
    let mut table = table();
    let party = ["Ann", "Bo"].map(|name| hero(&mut table, name, "Thief", 2, &[]));
    let ogre = listed(&mut table, "Ogre", 20);
    table.play(&table.control(&ogre, "Martial").with("on"), "");
    assert_eq!(
        table.fight(&[&ogre], &[&party[0], &party[1]], "Club", "15, 2, 15, 3").verdict,
        "5 damage"
    );
}

#[test]
fn a_routine_stops_when_its_target_falls() {
    let mut table = table();
    let ann = hero(&mut table, "Ann", "Fighter", 1, &[]);
    set(&mut table, &ann, "HP", 5);
    let ghoul = listed(&mut table, "Ghoul", 9);
    let entry = table.fight(&[&ghoul], &[&ann], "All attacks", "15, 3, 15, 2");
    assert!(table.sheet(&ann).is("Dying"));
    assert!(entry.offers.iter().any(|offer| offer.label == "Ann: save against paralysis"));
}

#[test]
fn a_mob_shares_out_its_attacks() {
    let mut table = table();
    let party = ["Ann", "Bo"].map(|name| hero(&mut table, name, "Thief", 2, &[]));
    let mob = foes(&mut table, &["1", "1", "1"]);
    let attack =
        find(&table.clash(&[&mob[0], &mob[1], &mob[2]], &[&party[0], &party[1]]), "All attacks");
    table.play(&attack, "15, 1, 15, 2, 15, 4");
    assert_eq!(party.map(|id| table.score(&id, "HP")), [15, 18]);
}

#[test]
fn the_longer_weapon_strikes_first_in_the_first_clash_only() {
    let mut table = table();
    let ann = hero(&mut table, "Ann", "Fighter", 1, &["Great sword (d10)"]);
    let brigand = listed(&mut table, "Brigand", 8);
    has(&advice(&table, &brigand, &[&ann]), "Ann strikes first");
    has(&advice(&table, &ann, &[&brigand]), "Longer reach");
    let entry = table.fight(&[&brigand], &[&ann], "Sword", "15, 3, 15, 4");
    assert!(
        entry
            .working(false)
            .starts_with("Ann has the longer reach, and strikes first. Ann (Great sword) hits")
    );
    assert_eq!([table.score(&brigand, "HP"), table.score(&ann, "HP")], [5, 16]);
    pass(&mut table, Span::Round, "");
    assert_eq!(table.fight(&[&brigand], &[&ann], "Sword", "2").verdict, "Miss");
}

#[test]
fn a_braced_halberd_meets_a_charge_with_double_damage() {
    let mut table = table();
    let ann = hero(&mut table, "Ann", "Fighter", 1, &["Halberd"]);
    let brigand = listed(&mut table, "Brigand", 12);
    table.draft("manner", "Charge");
    let entry = table.fight(&[&brigand], &[&ann], "Sword", "15, 6");
    has(&entry.to_string(), "d10 6, doubled: 12 damage");
    assert_eq!((&*entry.verdict, &*entry.lines[0].text), ("Brigand: Dying", "Struck down first."));
}

#[test]
fn nobody_already_in_melee_can_brace() {
    let mut table = table();
    let ann = hero(&mut table, "Ann", "Fighter", 1, &["Halberd"]);
    let wolves = [(); 2].map(|()| listed(&mut table, "Wolf", 9));
    table.draft("manner", "Charge");
    has(&table.fight(&[&wolves[0]], &[&ann], "Bite", "2, 2").to_string(), "braces");
    pass(&mut table, Span::Round, "");
    table.draft("manner", "Charge");
    assert_eq!(table.fight(&[&wolves[1]], &[&ann], "Bite", "6, 1").verdict, "1 damage");
}

#[test]
fn claws_missiles_equal_reach_and_waivers_go_by_initiative() {
    for (attack, option, waived) in [
        ("claws d6", "on", ""),
        ("short bow", "on", ""),
        ("pike d6", "on", ""),
        ("sword d8", "off", ""),
        ("sword d8", "on", "on"),
    ] {
        let mut table = table();
        table.option("first-strike", option);
        table.draft("waived", waived);
        let ann = hero(&mut table, "Ann", "Fighter", 1, &["Halberd"]);
        let foe = table.foe("HD 1, HP 5", "");
        table.sheet_mut(&foe).items =
            vec![Item::new(&attack.replace("d6", "(d6)").replace(" d8", " (d8)"))];
        assert_eq!(table.fight(&[&foe], &[&ann], &attack[..4], "2").verdict, "Miss");
    }
}

fn assassin(table: &mut Playtest) -> String {
    let id = hero(table, "Vesper", "Thief", 1, &["Dagger"]);
    table.sheet_mut(&id).set_fact("Assassin", "on");
    table.draft("manner", "Assassinate");
    id
}

#[test]
fn assassination_works_on_persons_only() {
    let mut table = table();
    let vesper = assassin(&mut table);
    let lord = hero(&mut table, "Lord", "Fighter", 12, &[]);
    assert_eq!(table.fight(&[&vesper], &[&lord], "Dagger", "15, 1").verdict, "Lord is dead");
    for (line, legal) in [
        ("HD 12, human", true),
        ("HD 4+1, humanoid", true),
        ("HD 4+2, humanoid", false),
        ("HD 5, humanoid", false),
        ("Wolf: HD 1", false),
        ("HD 1, undead", false),
    ] {
        let foe = table.foe(&format!("{line}, HP 30"), "");
        table.draft("manner", "Assassinate");
        let attack = find(&table.clash(&[&vesper], &[&foe]), "Dagger");
        assert_eq!(advice(&table, &vesper, &[&foe]).contains("Only humans"), !legal, "{line}");
        assert_eq!(table.attempt(&attack, "15, 1").is_ok(), legal, "{line}");
        assert_eq!(table.sheet(&foe).is("Dead"), legal, "{line}");
    }
    table.option("assassination", "off");
    let wolf = listed(&mut table, "Wolf", 9);
    assert_eq!(table.fight(&[&vesper], &[&wolf], "Dagger", "15, 1").verdict, "Wolf 2 is dead");
}

#[test]
fn a_victim_who_saves_takes_the_usual_damage() {
    let mut table = table();
    let vesper = assassin(&mut table);
    set(&mut table, &vesper, "Victim's save", -1);
    let ogre = listed(&mut table, "Ogre", 20);
    let attack = find(&table.clash(&[&vesper], &[&ogre]), "Dagger");
    // A hit on 10 or more, then a failed save on 10 or less.
    assert_eq!(table.chance(&attack, |_, entry| entry.verdict == "Ogre is dead"), "11/40");
    assert_eq!(table.play(&attack, "10, 11, 3").verdict, "3 damage");
}

#[test]
fn each_side_rolls_for_surprise_and_initiative() {
    let mut table = table();
    for (button, script, verdict) in [
        ("Initiative", "4, 3", "The party acts first"),
        ("Initiative", "3, 4", "The foes act first"),
        ("Initiative", "3, 3", "Both sides act at once"),
        ("Surprise", "2, 3", "The party is surprised"),
        ("Surprise", "3, 3", "Nobody is surprised"),
        ("Reaction", "1, 1", "Attacks"),
        ("Reaction", "4, 4", "Uncertain"),
    ] {
        let action = find(&table.game.referee(table.view()), button);
        assert_eq!(table.play(&action, script).verdict, verdict);
    }
    assert_eq!(table.play(&Action::new("reaction").with(2), "6, 6").verdict, "Friendly");
}

#[test]
fn morale_is_offered_at_the_first_loss_and_ends_after_two_passes() {
    let mut table = table();
    let ann = hero(&mut table, "Ann", "Fighter", 1, &["Pole arm"]);
    let orcs = [(); 3].map(|()| listed(&mut table, "Orc", 1));
    let check = table.fight(&[&ann], &[&orcs[0]], "Pole arm", "19, 5").offers[0].action.clone();
    assert_eq!(table.chance(&check, |_, entry| entry.verdict == "They fight on"), "5/12");
    table.play(&check, "3, 3");
    table.play(&check, "3, 3");
    has(&table.play(&check, "").to_string(), "passed twice");
}

#[test]
fn routed_foes_are_worth_xp_and_the_fearless_stay() {
    let mut table = table();
    let party = ["Ann", "Bo"].map(|name| hero(&mut table, name, "Fighter", 1, &[]));
    listed(&mut table, "Ogre", 20);
    let skeleton = listed(&mut table, "Skeleton", 4);
    table.play(&Action::new("morale").with(-5), "6, 6");
    assert!(!table.sheet(&skeleton).is("Routed"));
    let share = table.play(&Action::new("referee.end-fight"), "").offers[0].clone();
    assert_eq!(share.label, "Share 125 XP");
    table.play(&share.action, "325");
    assert_eq!(party.map(|id| table.score(&id, "XP")), [162, 162]);
}

#[test]
fn a_marked_target_whom_no_attack_reaches_is_named() {
    let mut table = table();
    let ann = hero(&mut table, "Ann", "Thief", 1, &["Dagger"]);
    let foes = ["Wolf", "Ogre"].map(|name| listed(&mut table, name, 9));
    table.option("first-strike", "off");
    let entry = table.fight(&[&ann], &[&foes[0], &foes[1]], "Dagger", "1");
    has(&entry.to_string(), "Left alone: Ogre.");
}
