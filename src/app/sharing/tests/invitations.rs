use super::*;
use crate::save::{Campaign, Shelf, Writing, link};

/// A referee's phone, on which all that is private says "hidden".
fn referee() -> Phone {
    let mut phone = Phone::new(1);
    let campaign = Campaign {
        id: "war".into(),
        game: "lost".into(),
        name: "The Long War".into(),
        notes: "hidden plot".into(),
        options: vec![("grit".into(), "on".into())],
        tables: vec!["smells".into()],
        round: 3,
        memo: Sheet { notes: "hidden memo".into(), ..Sheet::default() },
        ..Campaign::default()
    };
    phone.app.save("setting up", Body::Campaign(campaign));
    phone
        .app
        .save("setting up", Body::Writing(Writing { id: "smells".into(), ..Writing::default() }));
    for (id, kind) in
        [("band", Kind::Group), ("hidden-foe", Kind::Foe), ("hidden-ally", Kind::Character)]
    {
        let mut sheet =
            Sheet { id: id.into(), name: id.into(), campaign: "war".into(), kind, ..rogue() };
        sheet.set_fact("Mission", "hidden mission");
        phone.app.save("setting up", Body::Sheet(sheet));
    }
    phone.app.log("war", "hidden roll", "");
    phone
}

fn joined(referee: &mut Phone) -> Phone {
    let mut player = Phone::new(2);
    paste(&mut player, &link_to(referee, "campaign/war"));
    player.tap("Just join");
    player
}

#[test]
fn an_invitation_carries_the_group_options_and_tables_and_nothing_private() {
    let mut referee = referee();
    let link = link_to(&mut referee, "campaign/war");
    let sent = link::read(link.split_once("#/c/").unwrap().1).unwrap().texts().concat();
    assert!(!sent.contains("hidden"), "{sent}");

    let player = joined(&mut referee);
    let campaign = player.app.current_campaign().unwrap();
    assert_eq!((campaign.name.as_str(), campaign.round), ("The Long War", 0));
    assert_eq!(campaign.options, [("grit".to_owned(), "on".to_owned())]);
    assert_eq!(campaign.members, ["band"]);
    assert!(player.app.writing(Shelf::Table, "smells").is_some());
}

#[test]
fn an_invitation_sent_back_updates_the_public_parts_and_erases_nothing_private() {
    let mut referee = referee();
    let (before, band) = (referee.app.campaign("war").unwrap(), referee.app.sheet("band"));
    let mut player = joined(&mut referee);
    player.go("table/setup");
    player.app.act(crate::rules::Action::new("campaign.name").with("The Short War"));
    paste(&mut referee, &link_to(&mut player, "campaign/war"));
    assert_shows(&referee, "Name | The Long War | The Short War");
    referee.tap("Merge");
    assert_eq!(
        referee.app.campaign("war"),
        Some(Campaign { name: "The Short War".into(), ..before })
    );
    assert_eq!(referee.app.sheet("band"), band);
}

#[test]
fn a_character_sent_from_a_campaign_joins_it_and_one_with_none_stays_where_it_was_put() {
    let mut referee = referee();
    let member = Sheet { campaign: "war".into(), ..rogue() };
    paste(&mut referee, &link_to(&mut holding(2, &member), "sheet/rogue"));
    referee.tap("Keep this character");
    assert!(referee.app.campaign("war").unwrap().members.contains(&"rogue".to_owned()));

    let renamed = Sheet { name: "Thora".into(), ..rogue() };
    paste(&mut referee, &link_to(&mut holding(2, &renamed), "sheet/rogue"));
    referee.tap("Update mine");
    let sheet = referee.app.sheet("rogue").unwrap();
    assert_eq!((sheet.name.as_str(), sheet.campaign.as_str()), ("Thora", "war"));
}
