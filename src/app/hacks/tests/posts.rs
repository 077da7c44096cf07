use super::*;

const BOG: &str = "Bog Folk\n\nRoll 2d6 each for Mud and Guile. To do anything, roll a d20 under one.\n\nWEAPONS (d2)\n1. Spade (d6)\n2. Spade (d8)";

fn pasted(text: &str) -> Phone {
    let mut phone = Phone::new(1);
    phone.go("hacks/new/post");
    phone.fill("Paste the post", text);
    phone.tap("Read the post");
    phone
}

#[test]
fn a_post_is_no_hack_until_its_questions_are_answered() {
    assert!(pasted(" ").result().contains("no text"));
    let mut phone = pasted(BOG);
    assert!(phone.text().contains("Mud, Guile") && phone.text().contains("Weapons"));
    phone.tap("Make it a hack");
    assert!(phone.result().contains("Choose how harm works."));
    phone.tap("Hit points");
    phone.fill("Starts at", "d6 + Moss");
    phone.tap("Make it a hack");
    assert!(phone.result().contains("d6 + Moss") && phone.app.writings(Shelf::Hack).is_empty());
    phone.fill("Starts at", "7");
    assert!(phone.text().contains("HP 7/7"), "{}", phone.text());
    phone.tap("Make it a hack");
    assert!(phone.text().starts_with("Bog Folk\nNo problems"));
    phone.tap("Roll a character");
    assert!(phone.text().contains("Spade") && phone.text().contains("Guile"));
}

#[test]
fn answers_outlast_a_reload_leaving_and_undo_but_not_another_post() {
    let mut phone = pasted(BOG);
    phone.tap("No damage");
    phone.fill("Weapons", "Not rolled");
    phone.fill("Names to pick from", "Odo");
    let answered = phone.text();
    assert!(answered.contains("A sample, which is not saved") && !answered.contains("Spade"));
    phone.reload();
    phone.go("hacks");
    phone.tap("Start from a post");
    assert_eq!(phone.text(), answered);

    phone.tap("Make it a hack");
    phone.go("hacks/new/post");
    assert!(phone.text().starts_with("Start from a post"));
    phone.app.act(Action::new("app.undo"));
    assert_eq!(phone.text(), answered);

    phone.tap("Change the text");
    phone.fill("Paste the post", &BOG.replace("Bog", "Fen"));
    phone.tap("Read the post");
    assert!(phone.text().contains("Choose how harm works."));
}

#[test]
fn a_pasted_hack_skips_the_questions() {
    assert!(pasted(TINY).text().starts_with("Tiny\nNo problems"));
}

#[test]
fn a_table_with_a_slip_is_not_offered_and_the_page_says_why() {
    let phone = pasted(&BOG.replace("d8", "d8, Bulkey"));
    assert!(phone.text().contains("Kept only as rule text: Weapons"), "{}", phone.text());
    assert!(phone.controls().iter().all(|control| control != "Weapons"));
    assert!(format!("{:?}", phone.widgets()).contains("Weapons: “Bulkey”"));
}
