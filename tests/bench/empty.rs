//! A Leptos page with one button and nothing else, against which start-up is measured.

fn main() {
    #[cfg(target_arch = "wasm32")]
    {
        use leptos::prelude::*;
        let taps = RwSignal::new(0);
        leptos::mount::mount_to_body(move || {
            view! { <main><button on:click=move |_| *taps.write() += 1>{taps}</button></main> }
        });
    }
}
