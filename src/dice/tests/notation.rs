use super::*;

fn repeat(text: &str) -> Repeat {
    text.parse().unwrap()
}

#[test]
fn notation_is_read_as_typed() {
    for (typed, printed) in [
        (" 1D20 + 5 ", "d20+5"),
        ("2 d 6 − 1", "2d6-1"),
        ("3d6 × 10", "3d6*10"),
        ("3d6x10", "3d6*10"),
        ("10 x d6", "10*d6"),
        ("10xd6", "10*d6"),
        ("d8÷2", "d8/2"),
        ("d%", "d100"),
        ("d00", "d100"),
        ("4df", "4dF"),
        ("D66", "d66"),
        ("2d20k", "2d20kh1"),
        ("4d6 K3", "4d6kh3"),
        ("4d6d1", "4d6dl1"),
        ("4d6kh3r1", "4d6r1kh3"),
        ("d6rr", "d6r1"),
        ("8d6r1r2", "8d6r1r2"),
        ("2d6 ro ≤ 2", "2d6ro<=2"),
        ("6d10cs>=8", "6d10>=8"),
        ("6d10≥8", "6d10>=8"),
        ("6d10>=8!", "6d10!10>=8"),
        ("6d10!>=8", "6d10!>=8"),
        ("{ d6, d8 }kh", "{d6,d8}kh1"),
        ("+d6--1", "d6--1"),
        ("6x 4d6kh3", "6#4d6kh3"),
        ("3 # d20", "3#d20"),
    ] {
        assert_eq!(repeat(typed).to_string(), printed, "{typed}");
    }
}

#[test]
fn a_mistake_is_pointed_at_and_named() {
    for (typed, at, why) in [
        ("", 0, "Expected dice"),
        ("2d", 2, "how many sides"),
        ("2d6+", 4, "Expected dice"),
        ("2×d6 é", 5, "not dice notation"),
        ("d6 d8", 3, "Put +"),
        ("d6d8", 2, "drops them all"),
        ("1+(d6", 2, "never closed"),
        ("d6)", 2, "never opened"),
        ("(d6}", 3, "or )"),
        ("1.5", 1, "whole numbers"),
        ("d20+5>=15", 5, "{d20+5}>=15"),
        ("6d10>=", 6, "compare with"),
        ("d1!", 2, "never stop"),
        ("d6r<=6", 2, "never stop"),
        ("d6r<6!", 2, "never stop"),
        ("d6r1ro2", 4, "not both"),
        ("4d6kh3kl1", 6, "one keep"),
        ("4d6kh0", 3, "Keep or drop"),
        ("{4d6}kh3", 5, "commas"),
        ("d6#3", 2, "goes first"),
    ] {
        let mistake = typed.parse::<Repeat>().unwrap_err();
        assert_eq!(mistake.at, at, "{typed}: {mistake}");
        assert!(mistake.why.contains(why), "{typed}: {mistake}");
    }
}

#[test]
fn each_limit_can_be_reached_and_not_passed() {
    let nested = |depth| format!("{}d6{}", "(".repeat(depth), ")".repeat(depth));
    let long = |last| format!("{}{last}", "1+".repeat(99));
    for (within, past, limit) in [
        ("500d6+500d6", "500d6+501d6", "1,000 dice"),
        ("100#10d6", "100#11d6", "1,000 dice"),
        ("100#d6", "101#d6", "100 times"),
        ("d10000", "d10001", "10,000 sides"),
        ("d1", "d0", "10,000 sides"),
        ("1000000000000000", "1000000000000001", "too large"),
        (&nested(20), &nested(21), "20 deep"),
        (&long("d6"), &long("d20"), "200 characters"),
        (&long("dF"), &long("d%"), "200 characters"),
    ] {
        assert!(within.parse::<Repeat>().is_ok(), "{within}");
        let mistake = past.parse::<Repeat>().unwrap_err();
        assert!(mistake.why.contains(limit), "{past}: {mistake}");
    }
}

#[test]
fn printing_then_parsing_is_the_identity() {
    let mut writer = Writer::new(1);
    let modifiers = ["", "", "r", "ro<2", "r=-1", "r1r2", "!", "!!", "!>2", "r1!!2", ">2!"];
    for _ in 0..1500 {
        let written = writer.expr(2, &modifiers);
        assert_eq!(expr(&written.to_string()), written);
    }
}

#[test]
fn no_text_panics() {
    let pieces = [
        "d",
        "d6",
        "2d3",
        "0",
        "1",
        "2",
        "66",
        "%",
        "F",
        "k",
        "kl",
        "dh",
        "r",
        "ro",
        "!",
        "<",
        ">",
        "=",
        "+",
        "-",
        "*",
        "x",
        "/",
        "(",
        ")",
        "{",
        "}",
        ",",
        "#",
        " ",
        "龍",
        "−",
        "\0",
        "999999999999999",
    ];
    let (mut writer, mut understood) = (Writer::new(2), 0);
    for round in 0..12_000 {
        let text: String = (0..=round % 8).map(|_| writer.pick(&pieces)).collect();
        for range in find(&text) {
            assert!(expr(&text[range]).has_dice());
        }
        match text.parse::<Repeat>() {
            Err(mistake) => assert!(mistake.at <= text.chars().count(), "{text}"),
            Ok(read) => {
                understood += 1;
                assert_eq!(repeat(&read.to_string()), read);
                assert!(read.meaning().ends_with('.'));
                let roll = read.expr.roll(&mut |sides| Some(writer.0.random_range(1..=sides)));
                if let Ok(roll) = roll
                    && roll.faces.len() < 3
                    && roll.faces.iter().all(|face| face.sides < 100)
                    && let Ok(odds) = read.expr.odds()
                {
                    assert!(odds.ways.iter().any(|entry| entry.0 == roll.total), "{text}");
                }
            }
        }
    }
    assert!(understood > 400, "{understood}");
}

#[test]
fn the_meaning_settles_what_dialects_differ_on() {
    for (typed, meaning) in [
        ("2d6+1", "Roll two d6, plus 1."),
        ("3*4", "No dice, just 3 times 4."),
        ("1+d6*2", "Roll 1, plus (one d6 times 2)."),
        ("(d6+1)/2", "Roll (one d6, plus 1) divided by 2 (rounded down)."),
        ("2d20kl1+3", "Roll (two d20, keep the lowest), plus 3."),
        ("4d6d1", "Roll four d6, drop the lowest and add up the rest."),
        ("12d10>8", "Roll 12 d10 and count a success for each die that shows 9 or more."),
        ("{2d8}>=9", "Roll two d8 and count one success if the total is 9 or more."),
        ("{d6,d8}>4", "Roll one d6 and one d8 and count a success for each total of 5 or more."),
        ("d6r<3", "Roll one d6, reroll any 2 or less as often as it takes."),
        ("d6ro1", "Roll one d6, reroll any 1 once only."),
        ("d6!", "Roll one d6, on each 6 roll an extra die and add them up."),
        ("d6!!>=5", "Roll one d6, on each 5 or more roll again and add to that die."),
        ("{d6,d8}kh1", "Roll one d6 and one d8, keep the highest."),
        ("6x 4d6k3", "Roll four d6, keep the highest 3 and add them up. Do that 6 times."),
    ] {
        assert_eq!(repeat(typed).meaning(), meaning);
    }
}

#[test]
fn dice_are_found_in_prose_without_its_punctuation() {
    for (prose, dice) in [
        ("Take 2d6+1 damage (d8).", &["2d6+1", "d8"][..]),
        ("Þóra rolls D20! Then 4d6kh3, 4dF or d%", &["D20", "4d6kh3", "4dF", "d%"]),
        ("3d6 × 10gp and 2d4 + 1 rats", &["3d6 × 10", "2d4 + 1"]),
        ("d6 - 3 of them flee; d6/d8", &["d6", "d6", "d8"]),
        ("d6 dogs, d4 keys, d8 rats", &["d6", "d4", "d8"]),
        ("2d6+d4 or d4-1", &["2d6+d4", "d4-1"]),
        ("odd6, R2D2, d20srd, d0, d99999, 12 dogs", &[]),
    ] {
        let found: Vec<_> = find(prose).into_iter().map(|range| &prose[range]).collect();
        assert_eq!(found, dice);
    }
}
