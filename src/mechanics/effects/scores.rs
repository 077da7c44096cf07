//! Effects that name several scores, or leave the choice of one to the player.

use super::{Playing, Subject};
use crate::content::among;
use crate::content::reader::Does;
use crate::mechanics::growth;
use crate::rules::{Context, Played, Scene, Sheet, whole_number};

/// What stands for more than one score.
pub const GROUPS: &str = "abilities|any ability|another ability|spell slots";

/// The two parts of `any ability under 10`.
pub fn limited(score: &str) -> (&str, Option<i64>) {
    let split = score
        .split_once(" under ")
        .and_then(|(score, limit)| Some((score, Some(whole_number(limit)?))));
    split.unwrap_or((score, None))
}

impl Playing<'_> {
    /// The effect once for each score that it comes to.
    pub(super) fn spelt_out(
        &mut self,
        does: &Does,
        subjects: &[Subject],
        scene: &Scene,
        ctx: &mut Context,
    ) -> Played<Vec<Does>> {
        let sheet = subjects.iter().flatten().next().map(|id| scene.sheet(id)).transpose()?;
        let (
            Does::Change { score, .. } | Does::Fill(score) | Does::Step { score, .. },
            Some(sheet),
        ) = (does, sheet)
        else {
            return Ok(vec![does.clone()]);
        };
        let renamed = |name: String| {
            let mut does = does.clone();
            if let Does::Change { score, .. } | Does::Fill(score) | Does::Step { score, .. } =
                &mut does
            {
                *score = name;
            }
            does
        };
        Ok(self.scores(score, sheet, ctx)?.into_iter().map(renamed).collect())
    }

    fn scores(&mut self, written: &str, sheet: &Sheet, ctx: &mut Context) -> Played<Vec<String>> {
        let (written, limit) = limited(written);
        let mut options = match written.to_ascii_lowercase().as_str() {
            _ if sheet.scores.has(written) => return Ok(vec![written.to_owned()]),
            "abilities" => return Ok(self.game.abilities()),
            "spell slots" => {
                let names = sheet.scores.0.iter().map(|score| score.name.clone());
                return Ok(names.filter(|name| name.ends_with(" slots")).collect());
            }
            "any ability" | "another ability" => self.game.abilities(),
            _ if written.contains(" or ") => written.split(" or ").map(str::to_owned).collect(),
            _ => return Ok(vec![written.to_owned()]),
        };
        options.retain(|name| limit.is_none_or(|limit| sheet.scores.max(name) < limit));
        options.retain(|name| !among(written, "another ability") || !self.chosen.contains(name));
        if options.is_empty() {
            return Ok(options);
        }
        let shown =
            options.iter().map(|name| format!("{name} {}", sheet.scores.get(name))).collect();
        let chosen =
            options.swap_remove(ctx.choose_from(&format!("{}: which?", self.cast.name), shown)?);
        self.chosen.push(chosen.clone());
        Ok(vec![chosen])
    }

    /// `twice` is `STR and DEX`, `DEX or WIS`, or the name of a class's value that says so.
    pub(super) fn improve(
        &mut self,
        score: &str,
        dice: &str,
        twice: &str,
        scene: &mut Scene,
        ctx: &mut Context,
    ) -> Played {
        let dice = self.filled(dice, score, scene, ctx)?;
        let sheet = scene.sheet_mut(self.cast.by)?;
        let named =
            self.game.value(twice, sheet, None, ctx.rules).filter(|_| !sheet.scores.has(twice));
        let options: Vec<&str> = named.as_deref().unwrap_or(twice).split(" or ").collect();
        let twice: Vec<&str> =
            options[ctx.choose("Roll twice for which?", &options)?].split(" and ").collect();
        for name in self.scores(score, sheet, ctx)? {
            let best = if dice.starts_with('d') {
                format!("2{dice}kh1")
            } else {
                format!("{{{dice},{dice}}}kh1")
            };
            growth::improve(
                sheet,
                &name,
                if twice.contains(&name.as_str()) { &best } else { &dice },
                ctx,
            )?;
        }
        Ok(())
    }
}
