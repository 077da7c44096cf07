//! The app's screens, tapped through without a browser.

mod random_play;
