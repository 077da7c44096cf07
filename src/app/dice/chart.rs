//! Draws odds: columns for one expression, and lines to compare several.

use super::odds::Series;
use crate::dice::{Chance, Odds, SURE};
use crate::rules::Widget;
use crate::rules::widget::{Piece, Shape, hint, styled};

/// The picture's size, and the edges of the plot inside it.
const SIZE: (u32, u32) = (330, 200);
const LEFT: i64 = 38;
const RIGHT: i64 = 322;
const TOP: i64 = 10;
const BOTTOM: i64 = 176;
const COLUMNS: i64 = 71;
/// Beyond one roll in this many, a tail is too flat to see.
const TOO_FLAT: u64 = 2000;
/// A run of totals this short is never trimmed.
const SHORT_RUN: i64 = 40;
const LINES: [&str; 4] = ["series-0", "series-1", "series-2", "series-3"];

/// The totals to show, as `count` bands of `width` from `first`.
pub struct Axis {
    first: i64,
    width: i64,
    /// Possible totals are a multiple of this apart: 10 for `3d6*10`.
    stride: i64,
    pub count: usize,
    /// The rarest totals are left out.
    pub trimmed: bool,
}

impl Axis {
    pub fn only(total: i64) -> Self {
        Axis { first: total, width: 1, stride: 1, count: 1, trimmed: false }
    }

    /// Covers every series in `most` bands or fewer, less one roll in `rare` at each end.
    pub fn over(series: &[Series], most: i64, rare: Option<u64>) -> Self {
        let reach = |ends: &dyn Fn(&Odds) -> (i64, i64)| {
            let all = series.iter().map(|series| ends(&series.odds));
            all.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default()
        };
        let possible = reach(&Odds::ends);
        let mut stride = 0;
        for (total, _) in series.iter().flat_map(|series| &series.odds.ways) {
            let mut gap = total - possible.0;
            while gap > 0 {
                (stride, gap) = (gap, stride % gap);
            }
        }
        let stride = stride.max(1);
        let (first, last) = match rare {
            Some(rare) if (possible.1 - possible.0) / stride >= SHORT_RUN => {
                reach(&|odds| odds.likely(rare))
            }
            _ => possible,
        };
        let width = ((last - first) / stride / most + 1) * stride;
        Axis {
            first,
            width,
            stride,
            count: ((last - first) / width + 1) as usize,
            trimmed: (first, last) != possible,
        }
    }

    pub fn banded(&self) -> bool {
        self.width > self.stride
    }

    pub fn chances(&self, odds: &Odds) -> Vec<Chance> {
        odds.chances(self.first, self.width, self.count)
    }

    fn start(&self, place: usize) -> i64 {
        self.first + self.width * place as i64
    }

    pub fn label(&self, place: usize) -> String {
        let start = self.start(place);
        match self.banded() {
            true => format!("{start} to\u{a0}{}", start + self.width - self.stride),
            false => start.to_string(),
        }
    }

    /// How far across the picture a band is, counted in half bands from the left edge.
    fn across(&self, halves: usize) -> i64 {
        LEFT + (RIGHT - LEFT) * halves as i64 / (2 * self.count as i64)
    }
}

fn shape(paint: &'static str, path: String) -> Shape {
    Shape { path, paint, ..Shape::default() }
}

fn words(text: String, x: i64, y: i64) -> Shape {
    Shape { text, at: (x as i32, y as i32), ..Shape::default() }
}

pub fn chart(series: &[Series], view: &str, figure: fn(&Chance) -> u64) -> Widget {
    let axis = Axis::over(series, COLUMNS, Some(TOO_FLAT));
    let chances: Vec<_> = series.iter().map(|series| axis.chances(&series.odds)).collect();
    let peak = chances.iter().flatten().map(figure).max().unwrap_or(0);
    // In percent: the gap between rules, and the chance at the top one.
    let per_cent = SURE / 100;
    let step = [1, 2, 5, 10].into_iter().find(|step| peak <= 5 * step * per_cent).unwrap_or(25);
    let top = peak.div_ceil(step * per_cent).max(1) * step;
    let up = |chance: u64| BOTTOM - (BOTTOM - TOP) * chance as i64 / (top * per_cent) as i64;

    let mut shapes = Vec::new();
    for percent in (0..=top).step_by(step as usize) {
        let y = up(percent * per_cent);
        shapes.push(shape("rule", format!("M{LEFT} {y}H{RIGHT}")));
        shapes.push(words(format!("{percent}%"), LEFT / 2 - 2, y));
    }
    let longest = axis.start(0).abs().max(axis.start(axis.count).abs());
    let fitting = (RIGHT - LEFT) as usize / (7 * longest.to_string().len() + 14);
    for place in (0..axis.count).step_by(axis.count.div_ceil(fitting.max(1))) {
        shapes.push(words(axis.start(place).to_string(), axis.across(2 * place + 1), BOTTOM + 14));
    }
    for (one, chances) in series.iter().zip(&chances) {
        let (mut path, alone) = (String::new(), series.len() == 1);
        for (place, chance) in chances.iter().enumerate() {
            let y = up(figure(chance));
            path.push_str(&if alone {
                let (left, right) = (axis.across(2 * place), axis.across(2 * place + 2) - 1);
                format!("M{left} {BOTTOM}V{y}H{right}V{BOTTOM}z")
            } else {
                // The empty stroke makes a dot of a line that has just one point.
                format!(
                    "{}{} {y}h0",
                    if place == 0 { "M" } else { "L" },
                    axis.across(2 * place + 1)
                )
            });
        }
        let line = LINES.get(one.place).filter(|_| !alone);
        shapes.push(shape(line.unwrap_or(&"accent"), path));
    }
    let picture = Widget::new(Piece::Picture {
        label: format!("{view}: a chart of the chances, which the table gives in figures"),
        width: SIZE.0,
        height: SIZE.1,
        shapes,
    });
    let banded = format!("Each step spans {} totals.", axis.width / axis.stride);
    let note = hint(&banded).when(axis.banded());
    styled("chart", vec![picture, note])
}
