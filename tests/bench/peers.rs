//! Hackpack's side of `peers.js`. Usage: `peers odds|roll ROUNDS CALLS DICE...`

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;

use hackpack::script::{odds, roll};
use rand::rngs::Xoshiro128PlusPlus;
use rand::{RngExt, SeedableRng};

fn main() -> Result<(), Box<dyn Error>> {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let [job, rounds, calls, expressions @ ..] = words.as_slice() else {
        return Err("usage: peers odds|roll ROUNDS CALLS DICE...".into());
    };
    let (rounds, calls): (u32, u32) = (rounds.parse()?, calls.parse()?);
    let mut random = Xoshiro128PlusPlus::seed_from_u64(1);
    let mut throw = |sides| Some(random.random_range(1..=sides));
    for dice in expressions {
        for _ in 0..rounds {
            // Nothing is cached: every call starts from the text.
            let start = Instant::now();
            for _ in 0..calls {
                if job == "odds" {
                    black_box(odds(dice)?);
                } else {
                    black_box(roll(dice, &mut throw)?);
                }
            }
            let microseconds = start.elapsed().as_secs_f64() * 1e6 / f64::from(calls);
            print!("{microseconds} ");
        }
        println!();
    }
    Ok(())
}
