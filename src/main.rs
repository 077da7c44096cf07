fn main() {
    #[cfg(target_arch = "wasm32")]
    hackpack::start();
    #[cfg(not(target_arch = "wasm32"))]
    eprintln!("Hackpack runs in a browser. Start it with ./dev serve");
}
