use super::*;

/// The total, then the faces with those not kept in brackets. Every face must be used.
fn rolled(text: &str, faces: &[u32]) -> String {
    let mut faces = faces.iter().copied();
    let roll = expr(text).roll(&mut |_| faces.next()).unwrap();
    assert_eq!(faces.next(), None, "{text}");
    let shown = roll.faces.iter().map(|face| match face.kept {
        true => format!(" {}", face.value),
        false => format!(" [{}]", face.value),
    });
    format!("{}:{}", roll.total, shown.collect::<String>())
}

#[test]
fn arithmetic_follows_the_usual_order_and_rounds_down() {
    assert_eq!(rolled("1+d6*2-d4", &[5, 3]), "8: 5 3");
    assert_eq!(rolled("(1+d6)*2", &[5]), "12: 5");
    assert_eq!(rolled("10-3-2", &[]), "5:");
    assert_eq!(rolled("d6/2", &[5]), "2: 5");
    assert_eq!(rolled("-d6/2", &[5]), "-3: 5");
    assert_eq!(rolled("d6/-2", &[5]), "-3: 5");
}

#[test]
fn fate_dice_and_d66_read_their_faces_their_own_way() {
    assert_eq!(rolled("4dF", &[1, 2, 3, 3]), "1: -1 0 1 1");
    assert_eq!(rolled("2d66kh1", &[2, 6, 4, 1]), "41: [2] [6] 4 1");
}

#[test]
fn dropped_dice_are_struck_out_and_the_earlier_of_equals_stays() {
    assert_eq!(rolled("4d6kh3", &[3, 6, 3, 5]), "14: 3 6 [3] 5");
    assert_eq!(rolled("3d6dh1", &[3, 6, 2]), "5: 3 [6] 2");
    assert_eq!(rolled("{2d4,d8}kl1", &[4, 3, 5]), "5: [4] [3] 5");
    assert_eq!(rolled("2d6kh3", &[1, 2]), "3: 1 2");
}

#[test]
fn r_rerolls_until_it_is_done_and_ro_only_once() {
    assert_eq!(rolled("d6r<3", &[1, 2, 4]), "4: [1] [2] 4");
    assert_eq!(rolled("2d6ro<3", &[1, 2, 4]), "6: [1] 2 4");
}

#[test]
fn an_explosion_is_a_new_die_unless_it_compounds() {
    assert_eq!(rolled("2d6!", &[6, 6, 1, 4]), "17: 6 6 1 4");
    assert_eq!(rolled("2d6!kh1", &[6, 2, 4]), "6: 6 [2] [4]");
    assert_eq!(rolled("2d6!!kh1", &[6, 2, 4]), "8: 6 2 [4]");
}

#[test]
fn a_target_counts_successes_among_the_dice_kept() {
    assert_eq!(rolled("3d10>=8", &[8, 7, 10]), "2: 8 7 10");
    assert_eq!(rolled("3d10>8", &[8, 7, 10]), "1: 8 7 10");
    assert_eq!(rolled("3d10kl2>=8", &[8, 7, 10]), "1: 8 7 [10]");
    assert_eq!(rolled("{d20+5}>=15", &[10]), "1: 10");
}

#[test]
fn a_roll_that_cannot_finish_says_why() {
    assert_eq!(expr("d6").roll(&mut |_| None), Err(Halt::NoFace));
    for (text, face, why) in [
        ("d6", 7, "cannot show 7"),
        ("d6", 0, "cannot show 0"),
        ("6/(d6-1)", 1, "divides by zero"),
        ("d6*1000000000000000", 2, "largest total"),
        ("d6!", 6, "10,000 throws"),
    ] {
        let halt = expr(text).roll(&mut |_| Some(face)).unwrap_err();
        assert!(matches!(&halt, Halt::Refused(said) if said.contains(why)), "{halt:?}");
    }
}

#[test]
fn successes_are_marked() {
    let marked = |text, faces: &[u32]| -> Vec<bool> {
        let mut faces = faces.iter().copied();
        let roll = expr(text).roll(&mut |_| faces.next()).unwrap();
        roll.faces.iter().map(|face| face.success).collect()
    };
    assert_eq!(marked("3d8>=6", &[6, 5, 8]), [true, false, true]);
    assert_eq!(marked("3d8kl2>=6", &[6, 5, 8]), [true, false, false]);
    assert_eq!(marked("2d8", &[6, 8]), [false, false]);
}

#[test]
fn a_target_that_is_foregone_points_to_the_total() {
    let meant = "To test the total, write {2d8}>=11.";
    assert!(expr("2d8>=11").caution().is_some_and(|said| said.ends_with(meant)));
    assert!(expr("1+2d6<=9").caution().is_some_and(|said| said.contains("every one must")));
    for sound in ["{2d8}>=11", "2d8>=8", "2d8>=11!!"] {
        assert_eq!(expr(sound).caution(), None, "{sound}");
    }
}
