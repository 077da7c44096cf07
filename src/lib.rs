//! Hackpack: a pocket companion for small old-school tabletop role-playing games.
//!
//! The modules are layers, each knowing only those before it: `dice`, `content`,
//! `rules`, `mechanics`, `engine`, `games`, `save`, `script`, `app`, `platform`, `ui`.
//! See `docs/architecture.md`.

// Only the browser build reaches the screens, so it alone can judge what is unused.
#![cfg_attr(not(target_arch = "wasm32"), allow(dead_code, unused_imports))]

mod app;
mod content;
mod dice;
mod engine;
mod games;
mod mechanics;
#[cfg(target_arch = "wasm32")]
mod platform;
mod rules;
mod save;
pub mod script;
#[cfg(target_arch = "wasm32")]
mod ui;

#[cfg(target_arch = "wasm32")]
#[doc(hidden)]
pub use ui::start;
