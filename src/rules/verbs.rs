//! The verbs that work in every game.

use super::{Action, Given, Span, verbs};

verbs! {
    /// A change by hand to the sheet that acts. A `place` is an item's.
    pub enum Edit {
        Name { to: Given } = "edit.name",
        Player { to: Given } = "edit.player",
        Notes { to: Given } = "edit.notes",
        Score { name: String, to: Given } = "edit.score",
        Max { name: String, to: Given } = "edit.max",
        /// Sets a number that the rules work out. With none given, it asks.
        Overrule { name: String, to: Given } = "edit.overrule",
        Release { name: String } = "edit.release",
        Swap = "edit.swap",
        GiveCoins { coin: String } = "edit.give-coins",

        Fact { label: String, text: Given } = "edit.fact",
        AddFact { line: Given } = "edit.add-fact",
        DropFact { label: String } = "edit.drop-fact",

        Counter { name: String, to: Given } = "edit.counter",
        AddCounter { name: Given } = "edit.add-counter",
        DropCounter { name: String } = "edit.drop-counter",

        AddCondition { name: String } = "edit.add-condition",
        TypeCondition { name: Given } = "edit.type-condition",
        AskCondition = "edit.ask-condition",
        DropCondition { name: String } = "edit.drop-condition",

        Item { place: usize, line: Given } = "edit.item",
        ItemMenu { place: usize } = "edit.item-menu",
        AddItem { list: String, line: Given } = "edit.add-item",
        /// Adds a line that plays as `correction`. With none, it asks which entry.
        AddAs { list: String, line: String, correction: String } = "edit.add-as",
        DropItem { place: usize } = "edit.drop-item",
        PlaysAs { place: usize, correction: Given } = "edit.plays-as",
        Mark { place: usize, name: String, to: Given } = "edit.mark",
        ClearMark { place: usize, name: String } = "edit.clear-mark",

        /// Rolls a part of the generator again.
        Reroll { part: String } = "edit.reroll",
        Pick { part: String } = "edit.pick",
        /// Leaves the editor.
        Done = "edit.done",
    }
}

verbs! {
    /// Running a fight: foes, rounds, timers, rests and rewards.
    pub enum Referee {
        AddFoes { number: i64, text: Given } = "referee.add-foes",
        /// Takes the sheet that acts out of the fight.
        Remove = "referee.remove",
        Rivals = "referee.rivals",
        EndFight = "referee.end-fight",
        Claim { reward: String } = "referee.claim",
        Dismiss { reward: String } = "referee.dismiss",

        Pass { span: Span } = "referee.pass",
        Round { to: Given } = "referee.round",
        AddTimer { typed: Given } = "referee.add-timer",
        Timer { place: usize, left: Given } = "referee.timer",
        /// Has each of the party take one of the game's rests.
        Rest { rest: Action, label: String } = "referee.rest",

        /// The sheet that acts makes the game's save of this name.
        Save { name: String } = "referee.save",
        Table { name: String } = "referee.table",
        Roll { dice: String } = "referee.roll",
    }
}

verbs! {
    /// What any page may ask of the app. `Action::go`, `rule` and `draft` are short for these.
    pub enum Steer {
        Go { route: String } = "app.go",
        Rule { section: String } = "app.rule",
        Draft { key: String, to: Given } = "app.draft",
    }
}
