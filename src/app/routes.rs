//! Reading and writing a route.

/// A route's first word, and the rest.
pub fn split(route: &str) -> (&str, &str) {
    route.split_once('/').unwrap_or((route, ""))
}

/// `#/route`, escaped so that it survives a chat message.
pub fn hash(route: &str) -> String {
    let mut hash = "#/".to_owned();
    for byte in route.bytes() {
        if byte.is_ascii_alphanumeric() || b"/-_.~".contains(&byte) {
            hash.push(byte.into());
        } else {
            hash.push_str(&format!("%{byte:02X}"));
        }
    }
    hash
}

/// The route in an address, from its `#` on, without the tracking codes that some sites add.
pub fn route_of(hash: &str) -> String {
    let tracked = hash.split_once('?').filter(|(_, query)| query.contains('='));
    let hash = tracked.map_or(hash, |(hash, _)| hash);
    let decoded = percent_encoding::percent_decode_str(hash).decode_utf8_lossy();
    decoded.trim_start_matches(['#', '/']).to_owned()
}
