use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::*;

/// Divides by any run of small dice.
const WHOLE: u128 = 12u128.pow(30);

/// The slow twin of `odds`: rolls every run of faces likelier than one in `rare`, and gives each
/// total's share of `WHOLE`. `None` if a roll is refused.
fn tally_every_roll(dice: &Expr, rare: u128) -> Option<BTreeMap<i64, u128>> {
    let (mut tally, mut runs) = (BTreeMap::new(), vec![(Vec::new(), WHOLE)]);
    while let Some((run, share)) = runs.pop() {
        let (mut faces, mut asked) = (run.iter().copied(), 0);
        let roll = dice.roll(&mut |sides| {
            asked = sides;
            faces.next()
        });
        match roll {
            Ok(roll) => *tally.entry(roll.total).or_default() += share,
            Err(Halt::Refused(_)) => return None,
            Err(Halt::NoFace) if share < WHOLE / rare => {}
            Err(Halt::NoFace) => runs.extend(
                (1..=asked).map(|face| ([&run[..], &[face]].concat(), share / u128::from(asked))),
            ),
        }
    }
    Some(tally)
}

fn assert_same_as_every_roll(dice: &Expr) {
    let (odds, tally) = (dice.odds().ok(), tally_every_roll(dice, WHOLE));
    assert_eq!(odds.is_some(), tally.is_some(), "{dice}");
    if let (Some(odds), Some(tally)) = (odds, tally) {
        let fast = odds.ways.iter().map(|(total, ways)| (*total, ways * WHOLE));
        let slow = tally.iter().map(|(total, share)| (*total, &odds.out_of * share));
        assert!(fast.eq(slow), "{dice}");
    }
}

#[test]
fn odds_equal_brute_force_on_made_up_expressions() {
    let (mut writer, mut checked) = (Writer::new(3), 0);
    while checked < 300 {
        let dice = writer.expr(checked % 3, &["", "", "ro1", "ro>=2"]);
        let mut runs = 1u64;
        let _ = dice.roll(&mut |sides| {
            runs = runs.saturating_mul(sides.into());
            Some(sides.min(2))
        });
        if runs <= 64 {
            assert_same_as_every_roll(&dice);
            checked += 1;
        }
    }
}

#[test]
fn odds_equal_brute_force_on_larger_pools() {
    for text in [
        "4d6kh3",
        "5d4dh2",
        "5d3kl3=2",
        "2d66",
        "2d66kl1",
        "d4*3+d6",
        "d2*9+2d6",
        "{d4,d6,2d3,3}kh2",
        "{d4*1000,d6,-d4}dh1",
    ] {
        assert_same_as_every_roll(&expr(text));
    }
}

#[test]
fn endless_rerolls_and_explosions_agree_with_brute_force() {
    for text in [
        "3d3r1kh2",
        "2d3r2",
        "2d3!",
        "2d3!1",
        "2dF!",
        "2d3!kh2",
        "2d3!dl1",
        "2d3!2kl2",
        "2d3!!kh1",
        "2d3!3>=2",
        "2d3!!3>4",
        "2d3!kh3>2",
        "d4ro1!",
    ] {
        let odds = expr(text).odds().unwrap();
        let tally = tally_every_roll(&expr(text), 2_000_000).unwrap();
        let unseen = 1.0 - tally.values().sum::<u128>() as f64 / WHOLE as f64;
        assert!(unseen < 1e-3, "{text}: {unseen}");
        for (total, share) in tally {
            let chance = odds.chances(total, 1, 1)[0].exactly as f64 / SURE as f64;
            let over = chance - share as f64 / WHOLE as f64;
            assert!((-1e-9..=unseen + 1e-9).contains(&over), "{text} on {total}");
        }
    }
}

#[test]
fn explosions_are_followed_until_under_one_in_a_billion_is_left() {
    // Twelve sixes are one in 2.2 billion, and eleven one in 0.4 billion.
    let odds = expr("d6!").odds().unwrap();
    assert_eq!((odds.ends(), odds.cut_off), ((1, 72), true));
    // Three dice have three chances to go that far, so each is followed further.
    assert_eq!(expr("d6!+2d6!").odds().unwrap().ends(), (3, 3 * 78));
    assert!(!expr("d6r1").odds().unwrap().cut_off);
}

#[test]
fn weights_outgrow_machine_words_exactly() {
    let odds = expr("100d6").odds().unwrap();
    assert_eq!(odds.out_of, BigUint::from(6u8).pow(100));
    assert_eq!(odds.ways[2], (102, BigUint::from(5050u32)));
    assert_eq!((odds.mean(), odds.small()), (35_000, None));
    let odds = expr("30d6kh10").odds().unwrap();
    assert_eq!(odds.out_of, BigUint::from(6u8).pow(30));
    assert_eq!(odds.ways[1], (11, BigUint::from(30u8)));
}

#[test]
fn too_much_work_is_refused_before_it_starts() {
    for text in [
        "1000d10000",
        "1000d100kh500",
        "d10000*d10000",
        "d10000!>1",
        "1000d3!>1kh3",
        "d1000*d1000*d1000",
        "{d10000,d10000,d10000}kh2",
    ] {
        assert!(expr(text).odds().unwrap_err().contains("second"), "{text}");
    }
}

#[test]
fn odds_that_can_divide_by_zero_are_refused() {
    assert!(expr("6/(d6-1)").odds().unwrap_err().contains("zero"));
}

#[test]
fn chances_and_means_are_read_from_the_weights() {
    let odds = expr("2d2-5").odds().unwrap();
    let quarters = |chance: &Chance| {
        [chance.exactly, chance.at_least, chance.at_most].map(|part| part / (SURE / 4))
    };
    let rows: Vec<_> = odds.chances(-4, 1, 5).iter().map(quarters).collect();
    assert_eq!(rows, [[0, 4, 0], [1, 4, 1], [2, 3, 3], [1, 1, 4], [0, 0, 4]]);
    assert_eq!(quarters(&odds.chances(-3, 2, 1)[0]), [3, 4, 3]);
    assert_eq!(odds.mean(), -200);
    assert_eq!(expr("4d6kh3").odds().unwrap().mean(), 1224);
    assert_eq!(expr("3d6").odds().unwrap().likely(100), (4, 17));
    assert_eq!(expr("30d6").odds().unwrap().chances(30, 1, 1)[0].exactly, 1);
}
