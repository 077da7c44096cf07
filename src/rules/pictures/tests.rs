use super::*;

fn named(name: &str, kind: Kind) -> Sheet {
    Sheet { name: name.into(), ..Sheet::new("any", kind) }
}

fn with(label: &str, text: &str) -> Sheet {
    let mut sheet = named("Ada", Kind::Character);
    sheet.set_fact(label, text);
    sheet
}

#[test]
fn a_foe_is_drawn_as_the_noun_in_its_name() {
    for (name, picture) in [
        ("Giant spider 2", "spider-alt"),
        ("Frost giant", "giant"),
        ("Hellhounds", "wolf-head"),
        ("Vampire-bat", "evil-bat"),
        ("Wolves of the Dragon", "wolf-head"),
        ("Zzyzx", "evil-minion"),
        ("Ђаво 鬼", "evil-minion"),
        ("", "evil-minion"),
    ] {
        assert_eq!(of_sheet(&named(name, Kind::Foe)), picture, "{name}");
    }
}

#[test]
fn an_item_is_drawn_as_the_noun_in_its_name_or_else_by_its_kind() {
    for (line, list, picture) in [
        ("Torches (3)", "", "torch"),
        ("Yew bow and arrows", "", "bow-arrow"),
        ("Pair of boning knives", "", "plain-dagger"),
        ("Chainmail", "", "breastplate"),
        ("Urumi (d6)", "", "crossed-swords"),
        ("String", "", "swap-bag"),
        ("Shield", "Spells", "magic-swirl"),
        ("Climb", "Talents", "laurels"),
    ] {
        assert_eq!(of_item(&Item::new(line).listed(list)), picture, "{line}");
    }
}

#[test]
fn a_character_is_drawn_by_their_calling_unless_it_is_secret() {
    assert_eq!(suiting(&with("Class", "Dwarf")), ["dwarf-face"]);
    assert_eq!(suiting(&with("Guild", "Ship's cook")), ["cook"]);
    let mut hidden = with("Class", "Cultist");
    hidden.set_secret("Class", true);
    assert_eq!(suiting(&hidden), suiting(&named("Ada", Kind::Character)));
}

#[test]
fn pronouns_rule_out_a_face_unless_it_is_the_only_one() {
    let mut sheet = with("Class", "Sorcerer");
    assert!(suiting(&sheet).contains(&"wizard-face"));
    sheet.set_fact("Gender", "Female (she/her)");
    assert!(!suiting(&sheet).contains(&"wizard-face"));
    sheet.set_fact("Class", "Wizard");
    assert_eq!(suiting(&sheet), ["wizard-face"]);
}

#[test]
fn a_chosen_picture_counts_only_if_it_ships() {
    let chosen = |name: &str| of_sheet(&Sheet { portrait: name.into(), ..with("Class", "Dwarf") });
    assert_eq!(chosen("owl"), "owl");
    assert_eq!(chosen("//example.org/owl"), "dwarf-face");
    assert!(drawing("../owl").is_nothing());
}
