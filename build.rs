//! Says whether this build will be cut into parts: only a release of the site is.

use std::env::var;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(in_parts)");
    let is = |name, value| var(name).is_ok_and(|own| own == value);
    if is("CARGO_FEATURE_SITE", "1")
        && is("CARGO_CFG_TARGET_ARCH", "wasm32")
        && is("PROFILE", "release")
    {
        println!("cargo::rustc-cfg=in_parts");
        // The splitter follows these to learn what each part uses.
        println!("cargo::rustc-link-arg-bins=--emit-relocs");
    }
}
