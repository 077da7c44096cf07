//! One die: how its rerolls weight its faces, and how far to follow its explosions.

use crate::dice::syntax::Dice;

/// Further than the work estimate allows, so a search that gets here may give up.
const TOO_DEEP: usize = 100_000;

/// The faces that a die can be left showing after its rerolls, ascending, with their weights.
pub fn faces(dice: &Dice) -> Vec<(i64, u64)> {
    let (mut first_throw, mut second_throw) = (1, 0);
    if dice.reroll_once {
        first_throw = dice.die.face_count().into();
        second_throw = dice.die.faces().filter(|&face| dice.rerolls(face)).count() as u64;
    }
    let mut faces = Vec::with_capacity(dice.die.face_count() as usize);
    for face in dice.die.faces() {
        let ways = second_throw + if dice.rerolls(face) { 0 } else { first_throw };
        if ways > 0 {
            faces.push((face, ways));
        }
    }
    faces
}

fn chance_to_explode(dice: &Dice) -> f64 {
    let (mut again, mut all) = (0, 0);
    for (face, ways) in faces(dice) {
        all += ways;
        again += if dice.explodes(face) { ways } else { 0 };
    }
    again as f64 / all as f64
}

/// How many explosions of one die to follow, for the chance of more to be under `slack`.
pub fn depth(dice: &Dice, slack: f64) -> usize {
    let chance = chance_to_explode(dice);
    let (mut depth, mut left) = (0, chance);
    while left >= slack && depth < TOO_DEEP {
        depth += 1;
        left *= chance;
    }
    depth
}

/// How many explosions of the whole pool to follow. Their number is negative binomial.
pub fn extra_dice(dice: &Dice, slack: f64) -> usize {
    let (chance, count) = (chance_to_explode(dice), f64::from(dice.count));
    let mut exactly = (0..dice.count).fold(1.0, |none, _| none * (1.0 - chance));
    if exactly < f64::MIN_POSITIVE {
        return TOO_DEEP;
    }
    let (mut extra, mut left) = (0, 1.0 - exactly);
    while left >= slack * count && extra < TOO_DEEP {
        exactly *= chance * (count + extra as f64) / (extra as f64 + 1.0);
        extra += 1;
        left -= exactly;
    }
    extra
}
