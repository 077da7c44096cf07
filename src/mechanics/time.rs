//! Time passing, and the timers that it counts down.

use crate::mechanics::explore::{Explore, is_light};
use crate::mechanics::play::dispatch;
use crate::rules::kit::count;
use crate::rules::{
    Action, Context, Game, Pause, Played, Referee, Scene, Span, Timer, Tone, Verb, refuse,
};

/// The units that a timer may be typed in, each as so many of a span.
const UNITS: [(&str, i64, Span); 8] = [
    ("round", 1, Span::Round),
    ("min", 6, Span::Round),
    ("minute", 6, Span::Round),
    ("turn", 1, Span::Turn),
    ("hr", 6, Span::Turn),
    ("hour", 6, Span::Turn),
    ("day", 1, Span::Day),
    ("week", 7, Span::Day),
];

/// A round is ten seconds, and a turn ten minutes.
fn rounds_in(span: Span) -> i64 {
    match span {
        Span::Round => 1,
        Span::Turn => 60,
        Span::Day => 60 * 6 * 24,
    }
}

/// What a timer has left after this long. A shorter span takes nothing from a longer.
fn left_after(timer: &Timer, count: i64, span: Span) -> i32 {
    let spent = count * (rounds_in(span) / rounds_in(timer.span));
    (i64::from(timer.left) - spent).max(0) as i32
}

/// Ends a round, turn or day.
pub(super) fn pass(game: &dyn Game, scene: &mut Scene, span: Span, ctx: &mut Context) -> Played {
    game.time_passes(span, scene, ctx)?;
    super::inventory::time_passes(scene, "", 1, span, ctx.rules);
    count_down(game, scene, 1, span, ctx)?;
    ctx.title("Time", "");
    if span == Span::Round {
        scene.round += 1;
        ctx.verdict(Tone::Plain, &format!("Round {}", scene.round));
    } else {
        ctx.verdict(Tone::Plain, &format!("A {} passes", span.word()));
    }
    Ok(())
}

pub(super) fn count_down(
    game: &dyn Game,
    scene: &mut Scene,
    count: i64,
    span: Span,
    ctx: &mut Context,
) -> Played {
    scene.expedition.advance(count, span);
    // Nobody feeds a torch all day.
    scene.timers.retain(|timer| span != Span::Day || !is_light(timer));
    for timer in &mut scene.timers {
        timer.left = left_after(timer, count, span);
    }
    end_timers(game, scene, ctx)
}

/// Ends the timers that one member's rest outlasts. The others are left alone, or a party
/// that rested one by one would count the same night several times.
pub(super) fn outlast(
    game: &dyn Game,
    scene: &mut Scene,
    count: i64,
    span: Span,
    ctx: &mut Context,
) -> Played {
    for timer in &mut scene.timers {
        match left_after(timer, count, span) {
            0 => timer.left = 0,
            left if left < timer.left => {
                ctx.say(&format!("{} counts down when the whole party rests.", timer.name));
            }
            _ => {}
        }
    }
    end_timers(game, scene, ctx)
}

pub(super) fn end_timers(game: &dyn Game, scene: &mut Scene, ctx: &mut Context) -> Played {
    while let Some(place) = scene.timers.iter().position(|timer| timer.left <= 0) {
        let timer = scene.timers.remove(place);
        ctx.say(&format!("{}: time is up.", timer.name));
        let present = |then: &Action| then.who.is_empty() || scene.sheet(&then.who).is_ok();
        // A timer from a file that passed time could nest until the stack ran out.
        let safe = |then: &Action| {
            Referee::of(then).is_none() && !matches!(Explore::of(then), Some(Explore::Pass { .. }))
        };
        if let Some(then) = timer.then.filter(present).filter(safe) {
            let (before, told) = (scene.clone(), ctx.entry.clone());
            match dispatch(game, scene, &then, ctx).map_err(|pause| *pause) {
                // Its rule may have gone since it was started, and time must still pass.
                Err(Pause::Refused(why)) => {
                    (*scene, ctx.entry) = (before, told);
                    ctx.say(&format!("What should follow is left for you to do by hand. {why}"));
                }
                played => {
                    played?;
                    (ctx.entry.title, ctx.entry.rule) = (told.title, told.rule);
                }
            }
        }
    }
    Ok(())
}

/// Reads `Torch 1 hour` or `Poison: d4 rounds`.
pub(super) fn add_timer(scene: &mut Scene, typed: &str, ctx: &mut Context) -> Played {
    let mut words: Vec<&str> = typed.split_whitespace().collect();
    let (unit, length) = (words.pop().unwrap_or_default(), words.pop().unwrap_or_default());
    let name = words.join(" ");
    let name =
        Some(name.trim_end_matches([':', ','])).filter(|name| !name.is_empty()).unwrap_or("Timer");
    scene.timers.push(timer(name, length, unit, ctx)?);
    Ok(())
}

/// A length such as `8 hours`, as so many of a span.
pub fn span_of(length: &str) -> Option<(i64, Span)> {
    let (count, unit) = length.trim().split_once(' ')?;
    let (_, each, span) = UNITS
        .into_iter()
        .find(|(word, ..)| word.eq_ignore_ascii_case(unit.trim_end_matches('s')))?;
    let (count, turn) = (crate::rules::whole_number(count)? * each, rounds_in(Span::Turn));
    Some(if span == Span::Round && count >= turn {
        (count / turn, Span::Turn)
    } else {
        (count, span)
    })
}

/// Rolls a timer's length, and says how long it is.
pub(super) fn timer(name: &str, length: &str, unit: &str, ctx: &mut Context) -> Played<Timer> {
    let unit = unit.trim_end_matches(['s', 'S', '.']);
    let unit = UNITS.into_iter().find(|(word, ..)| word.eq_ignore_ascii_case(unit));
    let Some((unit, each, mut span)) = unit.filter(|_| !length.is_empty()) else {
        return refuse(
            "End a timer with its length in rounds, turns, minutes, hours, days or weeks: \
             “Torch 1 hour”.",
        );
    };
    let length = ctx.roll(length, name)?.max(1);
    let (mut left, turn) = (length * each, rounds_in(Span::Turn));
    // Ten minutes or more are meant to outlast a fight.
    if span == Span::Round && each > 1 && left >= turn {
        (left, span) = ((left + turn - 1) / turn, Span::Turn);
    }
    let Ok(counted) = i32::try_from(left) else {
        return refuse("That is longer than a timer can count.");
    };
    let typed = if each > 1 { count(length, unit) + ", counted as " } else { String::new() };
    ctx.say(&format!("{name}: {typed}{}.", count(left, span.word())));
    Ok(Timer { name: name.to_owned(), left: counted, span, then: None })
}
