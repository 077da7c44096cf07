use super::*;
use crate::engine::tidy;

pub const POST: &str = "Fen Wardens - Bastionland Goes Damp

Woodcut by a friend

I wanted something for rainy evenings, so here it is.

Roll 3d6 for your ABILITY SCORES and a d4 for HIT PROTECTION. You start with 2d6 Tin Bits (b).

100 Tin Bits (b) = 10 Eels (e) = 1 Swan (sw).

Your watch has a debt of 3sw. The abbot never forgets.

Any Lackeys carry one of these (d2):

1. Paddle (d6, Bulky)
2. Gaff (d6)

THE WATCH

The tallest player rolls a d2 to determine your PARISH.

• Saint Osyth

• Nether Slake

As a group, you have:

• A leaking punt.

Woodcut by a friend

ARMOUR (d4)

• 1-2: No armour. Swim well.
• 3-4: Reed coat (Armour 1 against attacks causing d6 or lower). It smells.

WEAPONS (d2)

• 1: Billhook, scythe, or spade (d8, Bulky).
• 2: Fowling piece (d8, misfires on a 1, needing a Rest to dry).

TRINKETS & ODDMENTS (d3)

1. A bird (d2). It came back.
1. Heron (3 HP, d4 beak).
2. Coot (1 HP).
2. Bog butter. Older than the church.
3. Stilts.

Roll a d2 to determine your TRADE.

[1] EEL-WIFE

\"Hold it behind the head.\"

• Wicker trap.
• You owe the river something (d2):
  1. A name.
  2. A tooth.

[2] DYKER

• Mallet (d6).

Edda Crake, Slake Warden

STR 9, DEX 14, CHA 7, HP 2

• Mother's knife (d6).

The Lantern Man

He is always a field away.

DEX 16, 4HP, cold hands (d6)

• Lead them off the path.
";

/// The hack once its author has read and deleted the guesses.
fn confirmed(hack: &str) -> String {
    let (before, guesses) = hack.split_once("## Guessed from the post\n").unwrap();
    [before, &guesses[guesses.find("\n## ").unwrap()..]].concat()
}

#[test]
fn a_pasted_post_rolls_without_a_line_changed() {
    let hack = tidy(POST);
    assert_eq!(problems(&confirmed(&hack)), [""; 0], "{hack}");
    let mut table = table(&hack);
    let id = table.make("", "3,3,3, 4,4,4, 5,5,5, 4, 6,6, 2, 3, 2, 1, 1, 2");
    let sheet = table.sheet(&id);
    assert_eq!(table.game.card().title, "Fen Wardens");
    assert_eq!(
        ["STR", "CHA", "HP", "Tin Bits"].map(|score| sheet.scores.get(score)),
        [9, 15, 4, 12]
    );
    assert_eq!((sheet.fact("Parish"), sheet.fact("Trade")), ("Nether Slake", "Dyker"));
    assert_eq!(items(&table, &id), ["Reed coat", "Fowling piece", "Heron", "Mallet"]);

    let foe = table.foe("Eel: 9 HP, bite (d6)", "");
    table.play(&attack(&table, &foe, &id, "Bite"), "3");
    assert_eq!(table.sheet(&id).scores.get("HP"), 2);
    table.play(&attack(&table, &id, &foe, "Fowling piece"), "1");
    assert!(table.text(&id).contains("Misfired"));
}

#[test]
fn a_post_gives_its_group_lackeys_samples_and_foes() {
    let mut table = table(&tidy(POST));
    let (group, _) = table.run("", |ctx| table.game.make_group(None, ctx)).unwrap();
    assert_eq!((group.scores.get("Debt"), group.items[0].name()), (300, "A leaking punt"));
    let lackey = table.make("Lackey", "1,1, 1,1, 1,1, 2");
    assert_eq!(items(&table, &lackey), ["Gaff"]);
    let wife = table.make("", "1,1,1, 1,1,1, 1,1,1, 1, 1,1, 1, 1, 2, 3, 1, 2");
    assert_eq!(table.sheet(&wife).fact("Special"), "A tooth.");
    let edda = table.make("Edda Crake", "");
    assert_eq!(table.sheet(&edda).scores.get("DEX"), 14);
    let foes = table.rules().book.children("Foes");
    assert_eq!(
        crate::rules::foes::foe_line(foes[0]),
        "The Lantern Man: DEX 16, 4HP, cold hands (d6)"
    );
}

#[test]
fn a_posts_prose_is_kept_however_its_lines_end() {
    let hack = tidy(POST);
    for line in POST.lines().filter(|line| line.ends_with(['.', ':', '"'])) {
        let words = line.trim_start_matches(|letter: char| !letter.is_alphabetic());
        assert!(hack.contains(words), "{line}");
    }
    assert_eq!(tidy(&POST.replace('\n', "\r\n")), hack);
    assert_eq!(tidy(&POST.replace("\n\n", "\n")), hack);
    assert_eq!(tidy(&hack), hack);
}

#[test]
fn a_post_in_markdown_keeps_its_pipe_tables_and_lists() {
    let hack = tidy(
        "# Moor\n\n## Weapons (d2)\n\n| d2 | Weapon |\n|-|-|\n| 1 | Fork (d6) |\n| 2 | Flail (d8) |\n\n**Trinkets (d2)**\n\n- Bell\n- Comb\n\n## Fog: an aside",
    );
    let mut table = table(&hack);
    let id = table.make("", "1,1,1, 1,1,1, 1,1,1, 1, 2, 1");
    assert_eq!(items(&table, &id), ["Flail", "Bell"]);
    assert!(hack.contains("an aside"));
}

pub const WHALERS: &str = "Salt & Tallow: a tiny whaling horror game

Roll 3d6 each for Brawn, Wits and Nerve. Roll 1d4 for Hit Protection. You start with 2d6 nails, a knife (d6) and an oilskin.

Names (d2)
1 Peleg
2 Mercy

Berth (d2)

1. Harpooner
- Harpoon (d8, bulky)

2. Cook
- Pot lid (1 Armour)

d4 Keepsakes
1-3 – A lock of hair
4 – 3 black candles

Roll a d2 for why you went to sea:
1\\. Debt
2\\. Love

Drowned Man
4 HP, 1 Armour, 12 Brawn, 8 Wits, boathook (d6)

The White Calf: 12 HP, Brawn 18, flukes (d10)
";

#[test]
fn a_post_with_its_own_scores_and_loose_numbers_plays_as_it_stands() {
    let hack = tidy(WHALERS);
    assert_eq!(problems(&confirmed(&hack)), [""; 0], "{hack}");
    let mut table = table(&hack);
    let id = table.make("", "3,3,3, 4,4,4, 5,5,5, 4, 1,2, 2, 2, 4, 2");
    let sheet = table.sheet(&id);
    assert_eq!(table.game.card().title, "Salt & Tallow");
    assert_eq!(
        ["Brawn", "Wits", "Nerve", "HP"].map(|score| sheet.scores.get(score)),
        [9, 12, 15, 4]
    );
    assert_eq!(
        [&sheet.name, sheet.fact("Berth"), sheet.fact("Why you went to sea")],
        ["Mercy", "Cook", "Love"]
    );
    assert_eq!(items(&table, &id), ["3 nails", "Knife", "Oilskin", "Pot lid", "3 black candles"]);

    let foes = table.rules().book.children("Foes").into_iter();
    let foes: Vec<String> = foes.map(crate::rules::foes::foe_line).collect();
    assert_eq!(foes[1], "The White Calf: 12 HP, Brawn 18, flukes (d10)");
    let drowned = table.foe(&foes[0], "");
    table.play(&attack(&table, &id, &drowned, "Knife"), "3");
    assert_eq!(table.sheet(&drowned).scores.get("HP"), 2);
}

#[test]
fn a_post_in_markdown_may_number_its_kits_headings_and_keep_the_die_in_a_header() {
    let hack = tidy(
        "# Couriers\n## Starting weapon\n| d2 | Weapon |\n|-|-|\n| 1 | Lock (d6) |\n| 2 | Taser (d8) |\n## Backgrounds\n### 1. Dropout\n- Laptop\n### 2. Porter\n- Trolley\n## Enemies\n**Mall cop** - 3 HP, STR 12, torch (d6)",
    );
    assert_eq!(problems(&confirmed(&hack)), [""; 0], "{hack}");
    let mut table = table(&hack);
    let id = table.make("", "1,1,1, 1,1,1, 1,1,1, 1, 2, 2");
    assert_eq!(items(&table, &id), ["Taser", "Trolley"]);
    assert_eq!(table.sheet(&id).fact("Background"), "Porter");
    assert_eq!(table.rules().book.children("Foes")[0].title, "Mall cop");
}

#[test]
fn a_space_that_does_not_break_is_a_space() {
    let post = "Salt: a whaling game\nRoll d4 for HP.\nd2 Backgrounds\n1 Cooper\n2 Cook\nShark: 6 HP, bite (d8)";
    let hack = tidy(&post.replace(' ', "\u{a0}"));
    assert!(hack.contains("- HP: d4\n- Background: [[Backgrounds]]"), "{hack}");
    assert_eq!(hack, tidy(post));
}

#[test]
fn whatever_stands_in_for_the_posts_own_rules_is_a_problem_until_it_is_deleted() {
    let hack = tidy("Moths\nYou are moths. Say what you do, and the lamp decides.");
    let found = problems(&hack);
    let guesses =
        ["STR, DEX, WIL stand in", "3d6 stands in", "HP, so d6", "d20 under", "always hit"];
    assert_eq!(found.len(), guesses.len(), "{found:?}");
    for (problem, guess) in found.iter().zip(guesses) {
        let line = hack.lines().position(|line| line.contains(guess)).unwrap() + 1;
        assert!(problem.starts_with(&format!("Line {line}:")) && problem.contains(guess));
    }
    assert_eq!(problems(&confirmed(&hack)), [""; 0]);
    assert!(!tidy(WHALERS).contains("stand"));
}

#[test]
fn a_post_calls_only_the_tables_that_were_made() {
    let hack = tidy(
        "# Moor\n## Weapons (d6)\nAsk the referee.\n## Trinkets (d2)\n1. Bell\n2. Comb\n## Travel\n- See [[Weather]].",
    );
    assert!(hack.contains("No table was found under “Weapons”") && hack.contains("See Weather."));
    assert_eq!(problems(&confirmed(&hack)), [""; 0], "{hack}");
    let mut table = table(&hack);
    let id = table.make("", "1,1,1, 1,1,1, 1,1,1, 1, 2");
    assert_eq!(items(&table, &id), ["Comb"]);
}

#[test]
fn numbered_steps_are_headings() {
    let post = "# Moor\n## Making a walker\n### 1. Roll abilities\n- Be honest.\n### 2. Looks\nAs you like.\n### 3. Trinkets\n1. Bell\n2. Comb\n### 4. Set out\nGo north.";
    let bare = post.replace("### ", "");
    for hack in [tidy(post), tidy(&bare)] {
        assert_eq!(problems(&confirmed(&hack)), [""; 0], "{hack}");
        assert!(hack.contains("## Roll abilities\n") && hack.contains("## Set out\n"), "{hack}");
        let mut table = table(&hack);
        let id = table.make("", "1,1,1, 1,1,1, 1,1,1, 1, 2");
        assert_eq!(items(&table, &id), ["Comb"]);
    }
}
