//! All that a tap can ask of the app itself: an enum for each part.
//!
//! They are declared together so that one part can offer another's verbs without importing it.

use crate::mechanics::referee::{ATTACKERS, TARGETS};
use crate::rules::{Action, Given, Played, Verb, Word, refuse, verbs};

/// Whether it is for a part of the app that arrives after the first sheet.
pub fn is_for_the_rest(action: &Action) -> bool {
    [
        Copying::knows,
        Portraits::knows,
        Campaigns::knows,
        Logs::knows,
        Exploring::knows,
        Adventures::knows,
        Live::knows,
        Dice::knows,
        Bin::knows,
        Tables::knows,
        Share::knows,
        Hacks::knows,
    ]
    .iter()
    .any(|knows| knows(action))
}

verbs! {
    /// What surrounds every page.
    pub enum Shell {
        CloseRule = "app.close-rule",
        CloseResult = "app.close-result",
        Undo = "app.undo",
        Redo = "app.redo",
        Setting { name: String, to: Given } = "app.setting",
        Retry = "app.retry",
        Print = "app.print",
        Update = "app.update",
    }
}

verbs! {
    /// To the question that is waiting.
    pub enum Reply {
        Answer { answer: Given } = "question.answer",
        RollForMe = "question.roll-for-me",
        Cancel = "question.cancel",
    }
}

verbs! {
    pub enum Characters {
        /// With `stay`, the page stays, for a referee who is rolling a whole party.
        New { game: String, way: String, joining: Joining, stay: bool } = "characters.new",
        /// With no way given, as on opening the page, a set already rolled stays.
        Spares { count: i64, way: Given } = "characters.spares",
        KeepSpare { place: usize } = "characters.keep-spare",
        Delete = "characters.delete",
        Move { campaign: String } = "characters.move",
    }
}

verbs! {
    /// Changing the portrait of the sheet that acts.
    pub enum Portraits {
        Reroll = "portrait.reroll",
        Pick { name: String } = "portrait.pick",
        Photo { jpeg: Given } = "portrait.photo",
        DropPhoto = "portrait.drop-photo",
    }
}

verbs! {
    /// Copying a character from paper.
    pub enum Copying {
        Read = "copy.read",
        Save = "copy.save",
        Clear = "copy.clear",
        Choose { key: String, option: Given } = "copy.choose",
        Pick { list: String, option: Given } = "copy.pick",
        ItemMenu { place: usize } = "copy.item-menu",
        DropItem { place: usize } = "copy.drop-item",
        PlaysAs { place: usize, correction: String } = "copy.plays-as",
    }
}

verbs! {
    pub enum Campaigns {
        /// Starts one, around the character who acts if there is one.
        New { game: String } = "campaign.new",
        Open { id: String, route: Option<String> } = "campaign.open",
        Delete = "campaign.delete",
        Name { to: Given } = "campaign.name",
        Referee { to: Given } = "campaign.referee",
        Notes { to: Given } = "campaign.notes",
        Option { id: String, to: Given } = "campaign.option",
        NameGroup { how: Naming, typed: Given } = "campaign.name-group",
        /// Marks or unmarks a fighter. With nobody, it clears every mark.
        Mark { side: Side, id: Option<String> } = "campaign.mark",
        SaveFoe { text: String } = "campaign.save-foe",
        ForgetFoe { id: String } = "campaign.forget-foe",
    }
}

verbs! {
    /// The referee's exploring, in the campaign that is on the table. A `key` is a place's.
    pub enum Exploring {
        /// With no id, it puts the adventure away.
        Run { adventure: String } = "exploring.run",
        RollDungeon = "exploring.roll-dungeon",
        Go { key: String } = "exploring.go",
        TapMap { x: i64, y: i64 } = "exploring.tap-map",
        Unsee { key: String } = "exploring.unsee",
        Note { key: String, to: Given } = "exploring.note",
        Terrain { to: Given } = "exploring.terrain",
        Pin { name: Given } = "exploring.pin",
        Unpin { name: String } = "exploring.unpin",
        AddCheck { text: Given } = "exploring.add-check",
        Check { text: String, on: Given } = "exploring.check",
        Stash { treasure: Given } = "exploring.stash",
        /// Opens the fight's box for foes that need stats.
        Describe { foes: String } = "exploring.describe",
        /// Goes to the table first, from wherever a table was rolled.
        AtTable { action: Action } = "exploring.at-table",
    }
}

verbs! {
    pub enum Live {
        Connect { address: Given } = "live.connect",
        NewKey = "live.new-key",
        End = "live.end",
        InSecret { on: Given } = "live.in-secret",
        /// With no name, it stops asking.
        AskSave { name: String } = "live.ask-save",
        /// With no text, it puts the handout away.
        Show { text: Given } = "live.show",
        Apply { label: String } = "live.apply",
        Dismiss { label: String } = "live.dismiss",

        Leave = "live.leave",
        Attack { label: String, action: Action } = "live.attack",
        /// The sheet that acts makes the save that was asked for.
        Save { name: String } = "live.save",
        Seen = "live.seen",
        /// Says whether the sheet that acts is this player's.
        Mine { on: Given } = "live.mine",
    }
}

verbs! {
    pub enum Adventures {
        Add { file: Given, text: Given } = "adventures.add",
        Copy { id: String } = "adventures.copy",
        Type { id: String, text: Given } = "adventures.type",
        RollDungeon { game: String } = "adventures.roll-dungeon",
        ShowLine { line: usize } = "adventures.show-line",
        Delete { id: String } = "adventures.delete",
    }
}

verbs! {
    /// The one who acts is the campaign.
    pub enum Logs {
        Note { text: Given } = "log.note",
        Copy = "log.copy",
        /// Of the session at this place, the oldest first.
        Recap { session: usize } = "log.recap",
        Save = "log.save",
        Trim = "log.trim",
        Later = "log.later",
    }
}

verbs! {
    pub enum Dice {
        Roll { name: String, dice: Given } = "dice.roll",
        /// A key of the pad, which sets the draft that a keystroke would.
        Key { draft: String, to: String } = "dice.key",
        Save { dice: String } = "dice.save",
        Forget { key: String } = "dice.forget",
        ClearHistory = "dice.clear",
        Compare { shown: String, dice: Given } = "dice.compare",
        Show { route: String } = "dice.show",
        Share { title: String, route: String } = "dice.share",
    }
}

verbs! {
    /// The user's own tables. The id is empty for one not saved yet, or to export all.
    pub enum Tables {
        /// Takes what was typed, or a file that was opened.
        Open { file: Given, text: Given } = "tables.open",
        StartAgain = "tables.start-again",
        Try { id: String, place: usize } = "tables.try",
        Save { id: String } = "tables.save",
        Export { id: String, format: usize } = "tables.export",
        CopyBuiltIn { game: String, name: String } = "tables.copy-built-in",
        Roll { id: String, columns: Columns } = "tables.roll",
        LookUp { id: String, total: Given } = "tables.look-up",
        /// Goes back to a plain roll.
        Reset = "tables.reset",
        Copy { id: String } = "tables.copy",
        Delete { id: String } = "tables.delete",
        Group { id: String, to: Given } = "tables.group",
        Use { id: String, campaign: String, on: bool } = "tables.use",
    }
}

verbs! {
    pub enum Hacks {
        /// No template has an empty `roll`, so that starts from nothing.
        Template { roll: String } = "hacks.template",
        Copy { game: String } = "hacks.copy",
        TypePost { text: Given } = "hacks.type-post",
        ReadPost = "hacks.post",
        Answer { question: String, answer: Given } = "hacks.answer",
        WriteFromPost = "hacks.write",
        Type { id: String, text: Given } = "hacks.type",
        Cover { id: String, name: String } = "hacks.cover",
        ShowLine { line: usize } = "hacks.show-line",
        CatchUp { id: String } = "hacks.catch-up",
        Delete { id: String } = "hacks.delete",
        File { name: Given, text: Given } = "hacks.file",
        Hosted { name: String, text: Given } = "hacks.hosted",
    }
}

verbs! {
    pub enum Bin {
        Restore { key: String } = "bin.restore",
        Empty = "bin.empty",
    }
}

verbs! {
    pub enum Share {
        SendLink = "share.link",
        CopyLink = "share.copy",
        CopyText = "share.text",
        SaveFile = "share.file",
        SavePicture = "share.picture",
        /// What became of that picture.
        Painted { outcome: Given } = "share.painted",
        /// Copies the last file saved, whose download came to nothing.
        CopyFile = "share.copy-file",
        CopiedByHand = "share.copied",

        Paste { message: Given } = "share.paste",
        Open { file: Given, text: Given } = "share.open",
        Take { choice: Choice, then: Option<Taken> } = "share.take",
        TakeCopy = "share.take-copy",
        /// Reverses the merge that has just been made.
        TakeBack = "share.take-back",
        /// Settles a clash. With no version, it keeps them all.
        Pick { key: String, cell: String, version: Option<usize> } = "share.pick",
        Scanned { text: String } = "share.scanned",
        /// With no name, the camera is tried again.
        CameraFault { name: String } = "share.camera-fault",

        Backup = "share.backup",
        DownloadBackup = "share.download-backup",
        BackedUp = "share.backed-up",
        Later = "share.later",
        /// Saves a record that cannot be read as a file.
        Export { key: String } = "share.export",
        Discard { key: String } = "share.discard",
    }
}

/// Declares a field that is one of a few words.
macro_rules! one_of {
    ($(#[$about:meta])* $name:ident { $($case:ident = $word:expr),* $(,)? }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum $name {
            $($case),*
        }

        impl $name {
            pub fn word(self) -> &'static str {
                match self {
                    $($name::$case => $word),*
                }
            }
        }

        impl Word for $name {
            fn written(&self) -> Option<String> {
                Some(self.word().to_owned())
            }

            fn read(word: Option<&str>) -> Played<Self> {
                let word = word.unwrap_or_default();
                let known = [$($name::$case),*].into_iter().find(|case| case.word() == word);
                known.map_or_else(|| refuse(&format!("“{word}” is not one of the choices.")), Ok)
            }
        }
    };
}

one_of! { Naming { Type = "name", Reroll = "reroll", Pick = "pick" } }

one_of! {
    /// Its word is the key of the draft that lists those marked.
    Side { Attackers = ATTACKERS, Targets = TARGETS }
}

one_of! {
    /// What to do where two copies differ.
    Choice { Update = "update", KeepBoth = "both", KeepMine = "mine" }
}

one_of! {
    /// What else to do on taking a link or a file.
    Taken { RollCharacter = "roll", EvenUnsaved = "unsaved" }
}

/// Where a new character goes.
#[derive(Clone, Debug, PartialEq)]
pub enum Joining {
    /// The campaign with this id, or none if it is empty.
    Campaign(String),
    /// No campaign, and their sheet takes the place of the link that rolled them.
    FromLink,
}

impl Word for Joining {
    fn written(&self) -> Option<String> {
        Some(match self {
            Joining::Campaign(id) => id.clone(),
            Joining::FromLink => "replace".to_owned(),
        })
    }

    fn read(word: Option<&str>) -> Played<Self> {
        Ok(match word.unwrap_or_default() {
            "replace" => Joining::FromLink,
            id => Joining::Campaign(id.to_owned()),
        })
    }
}

/// Which of a table's columns to roll.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Columns {
    Each,
    /// All, with one die.
    Together,
    Only(usize),
}

impl Word for Columns {
    fn written(&self) -> Option<String> {
        match self {
            Columns::Each => None,
            Columns::Together => Some("together".to_owned()),
            Columns::Only(place) => place.written(),
        }
    }

    fn read(word: Option<&str>) -> Played<Self> {
        match word {
            None => Ok(Columns::Each),
            Some("together") => Ok(Columns::Together),
            place => usize::read(place).map(Columns::Only),
        }
    }
}
