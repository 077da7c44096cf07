//! A sheet as a picture for a chat. This says what is on it, and `assets/canvas.js` paints it.

use super::send::file_name;
use crate::app::portraits::photo_of;
use crate::app::verbs::Share;
use crate::app::{App, Effect};
use crate::rules::text::joined;
use crate::rules::widget::{Piece, or_nameless};
use crate::rules::{Given, Played, Sheet, Tone, Verb, Widget, pictures, refuse};
use serde_json::{Value, json};

/// The longest note that fits beside an item's name.
const BRIEF: usize = 16;

/// The large numbers and tracks of a page, each once, as its label and value.
fn numbers(widgets: &[Widget], found: &mut Vec<[String; 2]>) {
    for widget in widgets {
        let (label, value) = match widget.piece() {
            Piece::Stat { label, value, .. } => (label, value.clone()),
            Piece::Track { label, now, max, action, .. } if !action.is_draft() => {
                (label, max.map_or(now.to_string(), |max| format!("{now}/{max}")))
            }
            Piece::Section { body, .. } | Piece::Group(_, body) => {
                numbers(body, found);
                continue;
            }
            _ => continue,
        };
        if found.iter().all(|[own, _]| own != label) {
            found.push([label.clone(), value]);
        }
    }
}

/// What an item's row on the sheet says in brief: the dice on its button, or else a short detail.
fn note(widgets: &[Widget], name: &str) -> Option<String> {
    widgets.iter().find_map(|widget| match widget.piece() {
        Piece::Section { body, .. } | Piece::Group(_, body) => note(body, name),
        Piece::Row(row) if row.title == name => {
            let on_button = row.controls.iter().find_map(|control| match control.piece() {
                Piece::Button(button) if !button.note.is_empty() => Some(&button.note),
                _ => None,
            });
            Some(on_button.unwrap_or(&row.detail).clone())
                .filter(|note| (1..=BRIEF).contains(&note.len()))
        }
        _ => None,
    })
}

fn poster(app: &App, sheet: &Sheet) -> Value {
    let sheet = &sheet.without_secrets();
    let stage = app.stage_of_sheet(sheet);
    let (game, view) = (&stage.game, stage.view(app));
    let (card, glance) = (game.card(), game.glance(sheet, view));
    let health = glance.tracks.first().and_then(|name| sheet.scores.find(name));
    let (page, mut scores) = (game.sheet(sheet, view).laid_out(), Vec::new());
    numbers(&page, &mut scores);
    scores.retain(|[label, _]| health.is_none_or(|health| health.name != *label));
    let abilities = game.abilities();
    let (mut scores, others): (Vec<_>, Vec<_>) =
        scores.into_iter().partition(|[label, _]| abilities.contains(label));
    scores.extend(others);
    let mut lists = vec![("Attacks", Vec::new()), ("Gear", Vec::new())];
    for item in &sheet.items {
        let plays = game.plays(item, view.rules);
        let title = match item.list.as_str() {
            "" if plays.weapon => "Attacks",
            "" => "Gear",
            list => list,
        };
        let note = note(&page, item.name()).unwrap_or_else(|| joined(plays.attacks, ", "));
        let line = json!([pictures::of_item(item), item.name(), note]);
        match lists.iter_mut().find(|(own, _)| *own == title) {
            Some((_, lines)) => lines.push(line),
            None => lists.push((title, vec![line])),
        }
    }
    let name = or_nameless(&sheet.name);
    json!({
        "file": file_name(name, "png"),
        "shares": app.device.shares_files,
        "game": card.title,
        "name": name,
        "role": joined(vec![glance.role, sheet.conditions.join(", ")], " · "),
        "picture": pictures::of_sheet(sheet),
        "photo": photo_of(app, &sheet.id),
        "health": health,
        "scores": scores,
        "lists": lists,
    })
}

pub fn paint(app: &mut App, sheet: &Sheet) {
    app.tell(Tone::Plain, "Making the picture…");
    let then = Share::Painted { outcome: Given::LATER }.by(sheet);
    app.effects
        .push(Effect::Canvas(json!({"poster": poster(app, sheet), "then": then}).to_string()));
}

/// Says what became of it.
pub fn painted(app: &mut App, outcome: &str) -> Played {
    match outcome {
        "shared" => app.tell(Tone::Plain, "The picture is sent."),
        "cancelled" => app.result = None,
        "downloaded" => app.tell(Tone::Plain, "Look for the picture in your downloads."),
        _ => {
            return refuse(
                "The picture could not be made. If you are offline, reload where there is a signal.",
            );
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::testing::Phone;

    fn painted_by(phone: &mut Phone, id: &str) -> String {
        phone.go(&format!("share/sheet/{id}"));
        phone.tap("Save as a picture");
        let Some(Effect::Canvas(order)) = phone.app.effects.pop() else { panic!("not painted") };
        order
    }

    #[test]
    fn it_holds_health_scores_attacks_and_gear_and_never_a_secret() {
        let mut phone = Phone::new(1);
        phone.go("new/city-of-the-damned/Sander van Okker");
        let mut sheet = phone.app.sheet(&phone.route()["sheet/".len()..]).unwrap();
        sheet.set_fact("Patron", "The Hidden Duke");
        sheet.set_secret("Patron", true);
        let id = sheet.id.clone();
        phone.app.save("setting up", crate::save::Body::Sheet(sheet));
        let order = painted_by(&mut phone, &id);
        for part in [
            r#""health":["HP",6,6]"#,
            r#"["DEX","15"]"#,
            r#"["Attacks",[["broadsword""#,
            "old-lantern",
        ] {
            assert!(order.contains(part), "no {part} in {order}");
        }
        assert!(!order.contains("Hidden"), "{order}");
    }

    #[test]
    fn a_weapon_has_its_wielders_bonus_and_a_stock_its_count() {
        let mut phone = Phone::new(1);
        phone.go("new/bx-house-rules/Fighter");
        let mut sheet = phone.app.sheet(&phone.route()["sheet/".len()..]).unwrap();
        sheet.scores.set("STR", 14);
        sheet.items = ["War hammer", "Rations (7 days)"].map(crate::rules::Item::new).into();
        let id = sheet.id.clone();
        phone.app.save("setting up", crate::save::Body::Sheet(sheet));
        let order = painted_by(&mut phone, &id);
        assert!(order.contains(r#"d6+1"]"#) && order.contains(r#""Rations","7 days""#), "{order}");
    }

    #[test]
    fn every_games_character_has_numbers_and_things_to_show() {
        let mut phone = Phone::new(1);
        for game in phone.app.games() {
            phone.go(&format!("new/{}", game.card().id));
            let id = phone.route()["sheet/".len()..].to_owned();
            let order = painted_by(&mut phone, &id);
            let poster = &serde_json::from_str::<Value>(&order).unwrap()["poster"];
            assert!(
                poster["scores"][0].is_array() && poster["lists"][1][1][0].is_array(),
                "{order}"
            );
        }
    }
}
