//! Numbers whose steps add up: each is its last fresh start, and every step that it did not wipe.

use super::keys::{ABOVE, BELOW, MAX, NUMBER, STEPS, WIPED, key};
use super::layer::{Dot, Layer, Value};

/// A number in a layer, by its list and name.
#[derive(Clone, Copy)]
pub struct Number<'a>(pub &'a str);

impl Number<'_> {
    fn key(self, sign: char) -> String {
        key(sign, self.0, "")
    }

    /// What the steps since the last fresh start come to. Each pen writes its running total.
    fn stepped(self, layer: &Layer) -> i64 {
        let mut wiped: Vec<&(Dot, i64)> = Vec::new();
        for (_, value) in layer.writes(&self.key(WIPED)) {
            if let Value::Steps(steps) = value {
                wiped.extend(steps);
            }
        }
        layer.writes(&self.key(STEPS)).iter().fold(0, |sum, (dot, total)| {
            let last = wiped.iter().filter(|(seen, _)| seen.pen == dot.pen).max();
            sum.saturating_add(total.number().saturating_sub(last.map_or(0, |(_, total)| *total)))
        })
    }

    /// `None` if it is not on the sheet.
    pub fn sum(self, layer: &Layer) -> Option<i64> {
        let (start, stepped) = (layer.latest(&self.key(NUMBER)), self.stepped(layer));
        (start.is_some() || stepped != 0)
            .then(|| start.map_or(0, Value::number).saturating_add(stepped))
    }

    /// Two rests must not heal past the maximum, nor two blows take a score below 0. A number
    /// with no maximum is never held back, since that would make or lose coins.
    pub fn shown(self, layer: &Layer) -> Option<i64> {
        let sum = self.sum(layer)?;
        let Some(max) = layer.latest(&self.key(MAX)) else { return Some(sum) };
        let passes = |sign| layer.latest(&self.key(sign)).is_some();
        let sum = if passes(ABOVE) { sum } else { sum.min(max.number()) };
        Some(if passes(BELOW) { sum } else { sum.max(0) })
    }

    /// Starts afresh from a value, or takes the number off the sheet.
    pub fn start(self, layer: &mut Layer, dot: &Dot, from: Option<i64>) {
        let steps = layer.writes(&self.key(STEPS)).iter();
        let steps: Vec<_> = steps.map(|(dot, total)| (dot.clone(), total.number())).collect();
        if !steps.is_empty() {
            layer.write(&self.key(WIPED), dot, Value::Steps(steps), &|_| false);
        }
        match from {
            Some(from) => layer.write(&self.key(NUMBER), dot, Value::Number(from), &|_| false),
            None => _ = layer.cells.remove(&self.key(NUMBER)),
        }
    }

    /// Steps from what was shown.
    pub fn step(self, layer: &mut Layer, dot: &Dot, from: Option<i64>, to: i64) {
        let is_settled = layer.writes(&self.key(NUMBER)).len() < 2;
        // Or each phone that steps from here would take off the surplus again.
        if self.sum(layer) != from && is_settled {
            self.start(layer, dot, from);
        }
        let by = to.saturating_sub(self.sum(layer).unwrap_or(0));
        if by != 0 {
            let steps = self.key(STEPS);
            let own = layer.writes(&steps).iter().find(|(held, _)| held.pen == dot.pen);
            let total = own.map_or(0, |(_, total)| total.number()).saturating_add(by);
            layer.write(&steps, dot, Value::Number(total), &|(held, _)| held.pen != dot.pen);
        }
        if self.sum(layer).is_none() {
            layer.write(&self.key(NUMBER), dot, Value::Number(0), &|_| false);
        }
    }
}
