use super::*;
use crate::engine::post::{self, Answers, Choice, CoreRoll, Harm, Kind, Post, Question, Written};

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

/// For the posts that leave them unsaid.
const ODD: [(Question, &str); 5] = [
    (Question::Scores, "STR, DEX, WIL"),
    (Question::ScoreDice, "3d6"),
    (Question::Roll, "Roll under"),
    (Question::Harm, "HP, then STR"),
    (Question::TrackStart, "d6"),
];

fn with_answers<T>(text: &str, given: &[(Question, &str)], ask: fn(&Answers) -> T) -> T {
    let keys: Vec<String> = given.iter().map(|(question, _)| question.key()).collect();
    let given = keys.iter().zip(given).map(|(key, (_, answer))| (key.as_str(), *answer));
    ask(&Answers { post: &Post::read(text), given: given.collect() })
}

pub fn answered(text: &str, given: &[(Question, &str)]) -> Written {
    with_answers(text, given, |answers| answers.write())
}

/// The hack, which must need no more answers and have no problems.
#[track_caller]
fn hack_of(text: &str, given: &[(Question, &str)]) -> String {
    assert_eq!(with_answers(text, given, |answers| answers.missing()), [""; 0]);
    let hack = answered(text, given).markdown;
    assert_eq!(problems(&hack), [""; 0], "{hack}");
    hack
}

fn names(text: &str, kind: Kind) -> Vec<String> {
    Post::read(text).parts(kind).map(|part| part.name.clone()).collect()
}

#[test]
fn a_pasted_post_rolls_without_a_line_changed() {
    let hack = hack_of(POST, &[]);
    let mut table = table(&hack);
    let id = table.make("", "3,3,3, 4,4,4, 5,5,5, 4, 2, 2, 3, 2, 1, 1, 6,6");
    let sheet = table.sheet(&id);
    assert_eq!(table.game.card().title, "Fen Wardens");
    assert_eq!(
        ["STR", "CHA", "HP", "Tin Bits"].map(|score| sheet.scores.get(score)),
        [9, 15, 4, 12]
    );
    assert_eq!((sheet.fact("Parish"), sheet.fact("Trade")), ("Nether Slake", "Dyker"));
    assert_eq!(items(&table, &id), ["Mallet", "Reed coat", "Fowling piece", "Heron"]);

    let foe = table.foe("Eel: 9 HP, bite (d6)", "");
    table.play(&attack(&table, &foe, &id, "Bite"), "3");
    assert_eq!(table.sheet(&id).scores.get("HP"), 2);
    table.play(&attack(&table, &id, &foe, "Fowling piece"), "1");
    assert!(table.text(&id).contains("Misfired"));
}

#[test]
fn a_post_gives_its_group_lackeys_samples_and_foes() {
    let mut table = table(&hack_of(POST, &[]));
    let (group, _) = table.run("", |ctx| table.game.make_group(None, ctx)).unwrap();
    assert_eq!((group.scores.get("Debt"), group.items[0].name()), (300, "A leaking punt"));
    assert_eq!(Post::read(POST).shared(), ["Debt: 3sw", "A leaking punt."]);
    let lackey = table.make("Lackey", "1,1,1, 1,1,1, 1,1,1, 1, 2");
    assert_eq!(items(&table, &lackey), ["Gaff"]);
    let wife = table.make("", "1,1,1, 1,1,1, 1,1,1, 1, 1, 1, 2, 1, 2, 3, 1,1");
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
    let hack = hack_of(POST, &[]);
    for line in POST.lines().filter(|line| line.ends_with(['.', ':', '"'])) {
        let words = line.trim_start_matches(|letter: char| !letter.is_alphabetic());
        assert!(hack.contains(words), "{line}");
    }
    assert_eq!(hack_of(&POST.replace('\n', "\r\n"), &[]), hack);
    assert_eq!(hack_of(&POST.replace("\n\n", "\n"), &[]), hack);
    assert!(post::is_hack(&hack) && !post::is_hack(POST));
}

#[test]
fn a_post_in_markdown_keeps_its_pipe_tables_and_lists() {
    let hack = hack_of(
        "# Moor\n\n## Weapons (d2)\n\n| d2 | Weapon |\n|-|-|\n| 1 | Fork (d6) |\n| 2 | Flail (d8) |\n\n**Trinkets (d2)**\n\n- Bell\n- Comb\n\n## Fog: an aside",
        &ODD,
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
    let hack = hack_of(WHALERS, &[(Question::Roll, "Roll under")]);
    let mut table = table(&hack);
    let id = table.make("", "2, 3,3,3, 4,4,4, 5,5,5, 2, 2, 1,2, 4, 4");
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
    assert_eq!(items(&table, &id), ["Pot lid", "3 nails", "Knife", "Oilskin", "3 black candles"]);

    let foes = table.rules().book.children("Foes").into_iter();
    let foes: Vec<String> = foes.map(crate::rules::foes::foe_line).collect();
    assert_eq!(foes[1], "The White Calf: 12 HP, Brawn 18, flukes (d10)");
    let drowned = table.foe(&foes[0], "");
    table.play(&attack(&table, &id, &drowned, "Knife"), "3");
    assert_eq!(table.sheet(&drowned).scores.get("HP"), 2);
}

#[test]
fn a_post_in_markdown_may_number_its_kits_headings_and_keep_the_die_in_a_header() {
    let hack = hack_of(
        "# Couriers\n## Starting weapon\n| d2 | Weapon |\n|-|-|\n| 1 | Lock (d6) |\n| 2 | Taser (d8) |\n## Backgrounds\n### 1. Dropout\n- Laptop\n### 2. Porter\n- Trolley\n## Enemies\n**Mall cop** - 3 HP, STR 12, torch (d6)",
        &ODD,
    );
    let mut table = table(&hack);
    let id = table.make("", "1,1,1, 1,1,1, 1,1,1, 1, 2, 2");
    assert_eq!(items(&table, &id), ["Trolley", "Taser"]);
    assert_eq!(table.sheet(&id).fact("Background"), "Porter");
    assert_eq!(table.rules().book.children("Foes")[0].title, "Mall cop");
}

#[test]
fn a_space_that_does_not_break_is_a_space() {
    let post = "Salt: a whaling game\nRoll d4 for HP.\nd2 Backgrounds\n1 Cooper\n2 Cook\nShark: 6 HP, bite (d8)";
    let hack = hack_of(&post.replace(' ', "\u{a0}"), &ODD[..4]);
    assert!(hack.contains("- HP: d4\n- Background: [[Backgrounds]]"), "{hack}");
    assert_eq!(hack, hack_of(post, &ODD[..4]));
}

#[test]
fn what_the_post_does_not_say_is_asked_and_never_filled_in() {
    let moths = "Moths\nYou are moths. Say what you do, and the lamp decides.";
    let missing = |given| with_answers(moths, given, |answers| answers.missing());
    assert_eq!(missing(&[]), ["Name the scores.", "Choose how to roll.", "Choose how harm works."]);
    assert_eq!(missing(&ODD[..4]), ["Say what hit points start at."]);
    let weak = [&[(Question::Scores, "Dust")], &ODD[1..]].concat();
    assert_eq!(missing(&weak), ["Add STR to the scores, or choose another kind of harm."]);
}

#[test]
fn a_post_calls_only_the_tables_that_were_made() {
    let hack = hack_of(
        "# Moor\n## Weapons (d6)\nAsk the referee.\n## Trinkets (d2)\n1. Bell\n2. Comb\n## Travel\n- See [[Weather]].",
        &ODD,
    );
    assert!(!hack.contains("[[Weapons]]") && hack.contains("See Weather."));
    let mut table = table(&hack);
    let id = table.make("", "1,1,1, 1,1,1, 1,1,1, 1, 2");
    assert_eq!(items(&table, &id), ["Comb"]);
}

#[test]
fn numbered_steps_are_headings() {
    let post = "# Moor\n## Making a walker\n### 1. Roll abilities\n- Be honest.\n### 2. Looks\nAs you like.\n### 3. Trinkets\n1. Bell\n2. Comb\n### 4. Set out\nGo north.";
    let bare = post.replace("### ", "");
    for hack in [hack_of(post, &ODD), hack_of(&bare, &ODD)] {
        assert!(hack.contains("## Roll abilities\n") && hack.contains("## Set out\n"), "{hack}");
        let mut table = table(&hack);
        let id = table.make("", "1,1,1, 1,1,1, 1,1,1, 1, 2");
        assert_eq!(items(&table, &id), ["Comb"]);
    }
}

#[test]
fn each_way_to_roll_is_suggested_by_its_own_words_and_plays() {
    for (words, roll, dice, verdict) in [
        ("Roll a d20 equal to or under the stat.", CoreRoll::Under, "3", "Failed"),
        ("Roll a d20 and add the stat. You need more than 15.", CoreRoll::Over, "13", "Failed"),
        ("Roll a d20 and add the stat: 15 or more does it.", CoreRoll::Over, "13", "Passed"),
        ("Roll 2d6 and add a stat. On a 7-9 there is a catch.", CoreRoll::Bands, "2,3", "Close"),
        ("Roll a pool of d6s. Each 5 or 6 is a success.", CoreRoll::Pool, "1,5", "Passed"),
        ("Roll a pool of d6s, and read the highest.", CoreRoll::Highest, "3,3", "Failed"),
        (
            "Roll your skill die.\n1–2\tDisaster.\n3–4\tSetback.\n5+\tSuccess.",
            CoreRoll::Size,
            "2",
            "Disaster",
        ),
    ] {
        let text = format!("Moths\nYou have two stats: Dust and Wing.\n{words}");
        assert_eq!(Post::read(&text).suggests(&Question::Roll), Some(roll.label()), "{words}");
        let mut table =
            table(&hack_of(&text, &[(Question::ScoreDice, "2"), (Question::Harm, "No damage")]));
        let id = table.make("", "");
        let tap = find(&table.game.sheet(table.sheet(&id), table.view()).laid_out(), "Wing");
        assert_eq!(table.play(&tap, dice).verdict, verdict, "{words}");
    }
}

#[test]
fn any_roll_with_any_harm_makes_a_sound_hack_of_any_post() {
    for text in [POST, WHALERS, MARKET, "Moths"] {
        for &(roll, label, _) in CoreRoll::ALL {
            for (_, harm, _) in Harm::ALL {
                for (judge, to_hit) in [(post::TARGET, "on"), (post::WRITTEN_OUTCOME, "off")] {
                    let given = [
                        (Question::Roll, label),
                        (Question::Harm, harm),
                        (Question::Judge(roll), judge),
                        (Question::ToHit, to_hit),
                    ];
                    hack_of(text, &[&given[..], &ODD].concat());
                }
            }
        }
    }
}

#[test]
fn attacks_roll_to_hit_if_the_answers_say_so() {
    let given = [
        (Question::Roll, "Roll and add"),
        (Question::ScoreDice, "1"),
        (Question::Harm, "Hit points"),
        (Question::Track, "Wax"),
        (Question::TrackStart, "5 + Dust"),
        (Question::ToHit, "on"),
        (Question::Gear, "Pin (d6)"),
    ];
    let mut table = table(&hack_of("Moths\nYou have two stats: Dust and Wing.", &given));
    let (id, bat) = (table.make("", ""), table.foe("Bat: Wax 6, Defence 12", ""));
    assert_eq!(table.sheet(&id).scores.get("Wax"), 6);
    table.play(&attack(&table, &id, &bat, "Pin"), "10");
    table.play(&attack(&table, &id, &bat, "Pin"), "11, 4");
    assert_eq!(table.sheet(&bat).scores.get("Wax"), 2);
}

const MARKET: &str = "---
layout: post
---
# Weir Folk

Weir Folk is licensed under CC BY 4.0.

Roll 4d6 for each of your attributes, and drop the lowest.

- **Strength:** for hauling.
- **Dexterity:** for balance.

Roll a d20 under one to save. You start with 6 hit points and 2d6 silver.

## Names

Odo
Wren
Mags

## Surnames

Sluice, Tench, Withy

## Jobs

| Job | Item | Second item |
|---|---|---|
| Netter | Net | Cork hat |
| Diver | Knife (d6) | Goose fat |

## Armour

| 1-3 | 4 |
|---|---|
| Smock | Eelskin |

## Tides (d6)

1. Low
2. High
5. Spring

## Market

| Item | Price |
|---|---|
| Oar (d6) | 3sp |
| Eelskin (Armour 2) | 9sp |
| Punt | 2gp |
| Favour | Ask |
";

#[test]
fn a_post_gives_names_kits_and_a_shop_whether_it_is_markdown_or_copied_from_a_page() {
    let copied = |line: &str| {
        let line = line.trim_start_matches(['#', '-', ' ']).replace("**", "");
        line.trim_matches(['|', ' ']).replace(" | ", "\t")
    };
    let lines = MARKET.lines().skip(3).filter(|line| !line.starts_with("|-"));
    let copied = lines.map(copied).collect::<Vec<_>>().join("\n");
    for text in [MARKET, &copied] {
        assert_eq!(names(text, Kind::Table), ["Names", "Surnames", "Job", "Armour"]);
        assert_eq!(names(text, Kind::Shelf), ["Market"]);
        let hack = hack_of(text, &[]);
        let mut table = table(&hack);
        let id = table.make("", "2, 3, 1,4,4,4, 2,3,3,3, 2, 4, 5,6");
        let sheet = table.sheet(&id);
        assert_eq!(sheet.name, "Wren Withy");
        assert_eq!(
            ["STR", "DEX", "HP", "Silver"].map(|score| sheet.scores.get(score)),
            [12, 9, 6, 11]
        );
        assert_eq!(items(&table, &id), ["Knife", "Goose fat", "Eelskin"]);
        assert!(table.text(&id).contains("Armour 2"));
        assert!(hack.contains("- Gold (gp): 10\n") && hack.contains("- Punt: 2gp\n"), "{hack}");
        assert!(hack.contains("## Credits\n\nWeir Folk is licensed"), "{hack}");
        assert_eq!(answered(text, &[]).as_text, ["Tides"]);
    }
}

#[test]
fn lists_that_only_look_like_scores_prices_or_gear_are_not_suggested() {
    let text = "Moths
Strength, Dexterity and Wisdom matter here.
Stats are generated with 3d6.
On a 1, critical damage is doubled.
Flitter, Lurker, Burner - your kind gives you abilities.
You start with 4 skill points, or fewer if hurt.
Charms
- Dazzle: 1hr
- Flutter: 2 years";
    let post = Post::read(text);
    let suggested = [Question::Scores, Question::ScoreDice, Question::Gear, Question::Harm];
    assert_eq!(
        suggested.map(|question| post.suggests(&question)),
        [Some("STR, DEX, WIS"), Some("3d6"), None, None]
    );
    assert_eq!(names(text, Kind::Shelf), [""; 0]);
}

#[test]
fn a_roll_that_one_section_announces_does_not_name_anothers_table() {
    let text = "Moths\n## Wings\nRoll to determine your moth's Span.\n## Weather\nSee below.\n1. Fog\n2. Rain";
    assert_eq!(names(text, Kind::Table), ["Weather"]);
    assert_eq!(names(&text.replace("## Weather\n", ""), Kind::Table), ["Span"]);
}

#[test]
fn only_a_table_replaces_the_scars() {
    let prose = "Moths\n## Scars\nThey happen at 0 HP.";
    let with_table = format!("{prose}\n## Scars\n1. Singed\n2. Frayed");
    for (text, is_own) in [(prose, false), (&with_table, true)] {
        let table = table(&hack_of(text, &ODD));
        let scars = table.rules().table("Scars").unwrap();
        assert!(scars.rows.len() > 1 && (scars.rows[0].text == "Singed") == is_own);
    }
}

#[test]
fn no_word_of_a_post_is_lost() {
    for text in [POST, WHALERS, MARKET] {
        let hack = hack_of(text, &ODD).to_lowercase();
        let words = text.split(|letter: char| !letter.is_alphabetic());
        for word in words {
            assert!(hack.contains(&word.to_lowercase()), "{word} in {hack}");
        }
    }
}

#[test]
fn a_part_that_would_be_a_problem_is_kept_as_text_and_a_bad_answer_is_handed_back() {
    let text = "Moths\nMarket\n- Pin: 2gp\n- Wick: 3gp\n- Lamp: 4 moons";
    let written = answered(text, &ODD);
    assert_eq!((written.as_text, written.problems), (vec!["Lamp: 4 moons".to_owned()], vec![]));
    assert!(written.markdown.contains("\nLamp: 4 moons\n"));
    let given = [&[(Question::TrackStart, "d6 + Luck")], &ODD[..]].concat();
    assert!(answered(text, &given).problems[0].starts_with("“HP: d6 + Luck”"));
}

/// What a post of these words suggests, with nothing for no suggestion.
fn suggested<const N: usize>(words: &str, questions: [Question; N]) -> [String; N] {
    let post = Post::read(&format!("Moths\n{words}"));
    questions.map(|question| post.suggests(&question).unwrap_or_default().to_owned())
}

#[test]
fn typed_scores_are_divided_however_they_are_listed() {
    for typed in ["Grit, Sand and Nerve", "grit & sand/nerve", "Grit; Sand, AND Nerve"] {
        let scores = with_answers("Moths", &[(Question::Scores, typed)], |given| given.scores());
        assert_eq!(scores, ["Grit", "Sand", "Nerve"], "{typed}");
    }
}

#[test]
fn dice_for_a_list_of_names_suggest_scores() {
    for (words, expected) in [
        ("roll 3d6 for Grit, Wits and Nerve", ["Grit, Wits, Nerve", "3d6"]),
        ("roll 2d6 for grit, wits & nerve in order.", ["Grit, Wits, Nerve", "2d6"]),
        ("Roll 3d6 for Grit/Wits, and d6 for HP.", ["Grit, Wits", "3d6"]),
        ("Roll 3d6 for STR, DEX and WIL.", ["STR, DEX, WIL", "3d6"]),
        ("Roll d6 for Name and Background.", ["", ""]),
        ("Roll 2d6 for wind and rain.", ["", ""]),
    ] {
        assert_eq!(suggested(words, [Question::Scores, Question::ScoreDice]), expected, "{words}");
    }
}

#[test]
fn starting_money_is_the_amount_beside_its_coin_and_the_rest_is_gear() {
    for (words, expected) in [
        ("Start with a mop (d6) and 20 credits.", ["20", "Credits", "Mop (d6)"]),
        ("Start with 2d6 x 10 shillings", ["2d6 x 10", "Shillings", ""]),
        ("You start with 15gp, a mop d6 and rope.", ["15", "Gold", "Mop (d6); Rope"]),
        ("Start with a mop (d6) and no credits.", ["", "", "Mop (d6)"]),
        ("Roll 3d6 for gold.", ["3d6", "Gold", ""]),
        ("Start with a rumour.", ["", "", ""]),
    ] {
        let found = suggested(words, [Question::Money, Question::Coin, Question::Gear]);
        assert_eq!(found, expected, "{words}");
    }
    let mut table = table(&hack_of("Moths\nStart with a mop (d6) and 20 credits.", &ODD));
    let id = table.make("", "1,1,1, 1,1,1, 1,1,1, 1");
    assert_eq!(table.sheet(&id).scores.get("Credits"), 20);
    assert_eq!(items(&table, &id), ["Mop"]);
}

#[test]
fn gear_in_a_backgrounds_row_is_its_kit() {
    for list in [
        "Backgrounds\n1. Eel catcher - spear (d8), net\n2. Beggar - a bowl. Nobody sees you.",
        "backgrounds (d2)\n1 Eel catcher: spear d8 and net\n2 Beggar: bowl. Nobody sees you.",
        "Backgrounds\n- Eel catcher — spear (d8), net\n- Beggar — bowl. Nobody sees you.",
    ] {
        let hack = hack_of(&format!("Fens\n{list}\nBe kind to them.\n- Share the eels"), &ODD);
        assert!(hack.contains("Nobody sees you."), "{hack}");
        let mut table = table(&hack);
        let id = table.make("", "1,1,1, 1,1,1, 1,1,1, 1, 1");
        assert_eq!(table.sheet(&id).fact("Background"), "Eel catcher");
        assert_eq!(items(&table, &id), ["Spear", "Net"]);
        let eel = table.foe("Eel: 9 HP, bite (d6)", "");
        table.play(&attack(&table, &id, &eel, "Spear"), "8");
        assert_eq!(table.sheet(&eel).scores.get("HP"), 1);
        let beggar = table.make("", "1,1,1, 1,1,1, 1,1,1, 1, 2");
        assert_eq!(items(&table, &beggar), ["Bowl"]);
    }
    let others = "Fens\nEncounters\n1. Eel - bite (d6)\n2. Fog\nQuirks\n1. Shy - hides\n2. Loud";
    assert_eq!(names(others, Kind::Kit), [""; 0]);
}

#[test]
fn things_with_prices_and_no_marks_make_a_shop() {
    for list in [
        "Gear\nknife d4 5s\nspear d8 10s\nrope 2s",
        "gear:\nKnife d4 5s\nSpear (d8) 10s\nRope - 2s",
        "## Gear\n- knife d4 5s\n- spear d8: 10s\n- rope 2s",
    ] {
        let text = format!("Fens\nStart with 2d6 x 10 shillings\n{list}");
        assert_eq!(names(&text, Kind::Shelf).len(), 1, "{list}");
        let hack = hack_of(&text, &ODD);
        let (_, shop) = hack.split_once("## Armoury").unwrap();
        assert!(shop.contains("- Knife (d4): 5s\n- Spear (d8): 10s\n- Rope: 2s\n"), "{hack}");
        assert!(hack.contains("- Shillings (s): 1\n"), "{hack}");
    }
    assert_eq!(names("Fens\nRanges\nbow 60 ft\nsling 30 ft", Kind::Shelf), [""; 0]);
}

#[test]
fn slots_and_other_tracks_are_suggested_and_play() {
    let diving = "You can carry 8 things\nEveryone has 3 Luck\nYou have 6 Oxygen";
    for (words, expected) in [
        (diving, ["8", "Luck 3, Oxygen 6", ""]),
        ("You have 10 inventory slots. Start with 3 luck and a mop.", ["10", "Luck 3", "Mop"]),
        ("You have 6 HP and 20 Gold. If you have 3 Doom, flee. A tent takes 2 slots.", [""; 3]),
    ] {
        let found = suggested(words, [Question::Slots, Question::OtherTracks, Question::Gear]);
        assert_eq!(found, expected, "{words}");
    }
    let mut table = table(&hack_of(&format!("Divers\n{diving}"), &ODD));
    let id = table.make("", "1,1,1, 1,1,1, 1,1,1, 1");
    assert_eq!(["Luck", "Oxygen"].map(|track| table.sheet(&id).scores.get(track)), [3, 6]);
    assert!(table.text(&id).contains("Slots 0/8"), "{}", table.text(&id));
}

#[test]
fn typed_tracks_are_written_or_else_handed_back() {
    let given = |question, typed| [&[(question, typed)], &ODD[..]].concat();
    let hack =
        hack_of("Moths", &given(Question::OtherTracks, "3 luck and Stress 0 of 6; Oil: Ud8"));
    assert!(hack.contains("## Tracks\n\n- Luck: 3\n- Stress: 0 of 6\n- Oil: Ud8\n"), "{hack}");
    for (typed, mend) in [("Luck", "a number"), ("HP 3", "no score"), ("Air 1, air 2", "no score")]
    {
        let missing = with_answers("Moths", &given(Question::OtherTracks, typed), |a| a.missing());
        assert!(missing[0].contains(mend), "{typed}");
    }
    let problems = answered("Moths", &given(Question::Slots, "lots")).problems;
    assert!(problems[0].starts_with("“Slots: lots”"), "{problems:?}");
}

#[test]
fn numbers_to_assign_go_to_the_scores_in_order() {
    let plays = [(Question::Roll, "Roll and add"), (Question::Harm, "No damage")];
    let mut table = table(&hack_of("Moths\nAssign +2, 0 and -1 to Grit, Wits and Nerve.", &plays));
    let id = table.make("", "");
    assert_eq!(["Grit", "Wits", "Nerve"].map(|name| table.sheet(&id).scores.get(name)), [2, 0, -1]);
    let given = [&[(Question::Scores, "Grit, Wits")], &plays[..]].concat();
    assert_eq!(
        with_answers("Moths\nAssign +2, +1, 0 to stats", &given, |answers| answers.missing()),
        ["Give as many starting numbers as there are scores."]
    );
}
