//! Leptos views: the shell, and one renderer for every widget.

mod codes;
mod controls;
mod drawings;
mod fingers;
mod html;
mod kept;
mod map;
mod parts;
mod session;
mod shell;
mod widgets;

/// Starts the app in the page's body.
pub fn start() {
    fingers::watch();
    session::begin(|screen| {
        leptos::mount::mount_to_body(move || shell::shell(screen));
        crate::platform::page::remove_splash();
    });
}
