use super::super::{SAVES, foes};
use super::*;
use rand::rngs::Xoshiro128PlusPlus;
use rand::{RngExt, SeedableRng};

fn summary(table: &Playtest, id: &str) -> String {
    let sheet = table.sheet(id);
    let numbers = ["HP", "AC", "Attack bonus", "Morale", "XP"].map(|name| sheet.scores.get(name));
    let attacks: Vec<_> =
        sheet.items.iter().map(|item| item.line.to_lowercase().replace("1d", "d")).collect();
    let saves = SAVES.map(|save| sheet.scores.get(save));
    format!("{} {numbers:?} {saves:?} {}", foes::hit_dice(sheet), attacks.join("; "))
}

#[test]
fn hit_dice_alone_make_a_foe() {
    for (line, script, expected) in [
        ("3", "1,2,3", "3 [6, 7, 2, 8, 35] [12, 13, 14, 15, 16]"),
        ("HD 4+1*", "1,1,1,1", "4+1* [5, 7, 4, 8, 200] [10, 11, 12, 13, 14]"),
        ("HD 1-1", "1", "1-1 [1, 7, 0, 8, 5] [14, 15, 16, 17, 18]"),
        ("1/2 HD", "4", "½ [4, 7, 0, 8, 5] [14, 15, 16, 17, 18]"),
        ("HD 9+1, HP 40", "", "9+1 [40, 7, 8, 8, 900] [8, 9, 10, 10, 12]"),
        ("HD 23*, HP 99", "", "23* [99, 7, 14, 8, 5500] [2, 2, 2, 2, 2]"),
    ] {
        let mut table = table();
        let id = table.foe(line, script);
        assert_eq!(summary(&table, &id), format!("{expected} attack (d6)"));
    }
    let mut table = table();
    table.play(&find(&table.game.referee(table.view()), "Foe by HD"), "1+1, 2, 3, 4");
    assert_eq!(
        table.scene.sheets.iter().map(|foe| foe.scores.get("HP")).collect::<Vec<_>>(),
        [4, 5]
    );
}

#[test]
fn a_stat_line_reads_alike_however_it_is_written() {
    for line in [
        "HD 2*, AC 6, 2 × claw (d3), bite (d4), ML 9, HP 9",
        "AC 6 [13], HD 2* (9hp), Att 2 × claw (1d3), 1 × bite (1d4), THAC0 18 [+1], MV 90’ (30’), \
         SV D12 W13 P14 B15 S16 (2), ML 9, AL Chaotic, XP 25, NA 1d6 (2d8), TT B",
        "ac: 13; hd: 2*; hp: 9; attacks: 2 × claw d3; bite d4; morale: 9; save: F2",
        "HD2* AC6 hp9 ML9 2 × claw (d3), bite (d4)",
        "2* HD | AC 6 | 9 hp | [2 × claw (d3), bite (d4)] | ML 9",
    ] {
        let mut table = table();
        let id = table.foe(&format!("Thing: {line}"), "");
        assert_eq!(
            summary(&table, &id),
            "2* [9, 6, 1, 9, 25] [12, 13, 14, 15, 16] 2 × claw (d3); bite (d4)",
            "{line}"
        );
    }
}

#[test]
fn a_bad_stat_line_is_refused_with_its_cause() {
    let mut table = table();
    for (line, why) in [("AC 5", "Give Hit Dice"), ("HD 101", "Give Hit Dice")] {
        has(&table.refusal(&Action::new("referee.add-foes").with(1).with(line), ""), why);
    }
}

#[test]
fn listed_foes_are_worth_what_the_srd_says() {
    let mut table = table();
    let worth = [
        10, 10, 950, 19, 35, 10, 50, 75, 5, 25, 20, 15, 75, 125, 25, 50, 5, 20, 5, 50, 50, 650, 15,
        6, 5, 25, 275, 400, 125, 10, 175, 25, 20, 35, 10, 725, 13, 65, 25, 650, 1250, 75, 725, 50,
        25, 175, 20,
    ];
    let names: Vec<_> =
        table.rules().book.children("Foes").iter().map(|foe| foe.title.clone()).collect();
    for (name, xp) in names.iter().zip(worth) {
        let id = listed(&mut table, name, 5);
        assert_eq!(table.score(&id, "XP"), xp, "{name}");
        assert_eq!(table.sheet(&id).fact("Remarks"), "", "{name}");
        assert!(!table.text(&id).contains("- Attack:"), "{name}");
    }
}

#[test]
fn listed_foes_keep_their_limits_and_second_speeds() {
    let mut table = table();
    for (name, fact) in [
        ("White dragon", "Three times a day"),
        ("White dragon", "the HP that it has left"),
        ("Vampire", "regains 3 HP a round"),
        ("Giant rat", "120 (swimming 60)"),
    ] {
        let id = listed(&mut table, name, 5);
        has(&table.text(&id), fact);
    }
}

#[test]
fn an_attack_after_or_is_left_out_of_the_routine() {
    let mut table = table();
    let ann = hero(&mut table, "Ann", "Fighter", 1, &[]);
    let minotaur = listed(&mut table, "Minotaur", 20);
    assert_eq!(
        table.fight(&[&minotaur], &[&ann], "All attacks", "15, 1, 15, 1").verdict,
        "2 damage"
    );
    assert_eq!(table.fight(&[&minotaur], &[&ann], "Axe", "15, 1").verdict, "3 damage");
}

#[test]
fn any_jumble_gives_a_living_foe_or_a_refusal() {
    let pieces =
        "HD |AC|hp |SV |2|999999999|-|+1|*|½|(|)|[|]|,| |×|d6|or |é|THAC0 |undead ".split('|');
    let pieces: Vec<_> = pieces.collect();
    let mut random = Xoshiro128PlusPlus::seed_from_u64(7);
    let (table, mut made) = (table(), 0);
    for _ in 0..400 {
        let jumble: String =
            (0..12).map(|_| pieces[random.random_range(0..pieces.len())]).collect();
        let line = format!("HD 2 (9hp), {jumble}");
        if let Ok((foe, _)) = table.run("", |ctx| table.game.make_foe(&line, ctx)) {
            assert!(foe.scores.get("HP") > 0 && !foe.items.is_empty(), "{line}");
            table.game.sheet(&foe, table.view());
            made += 1;
        }
    }
    assert!(made > 100);
}
