//! Text and code that a release of the site fetches only when they are needed.
//!
//! Every other build holds them from the start. `assets/build/parts.mjs` does the cutting.

use std::cell::RefCell;

thread_local! {
    static FETCHED: RefCell<Vec<(&'static str, &'static str)>> = const { RefCell::new(Vec::new()) };
}

/// A long text of the project's, such as a game's book.
#[derive(Clone, Copy)]
pub struct Text {
    /// From the project's root.
    pub path: &'static str,
    pub built_in: Option<&'static str>,
}

impl Text {
    fn at_hand(self) -> Option<&'static str> {
        let fetched = |texts: &Vec<(&str, &'static str)>| {
            texts.iter().find(|(path, _)| *path == self.path).map(|(_, words)| *words)
        };
        self.built_in.or_else(|| FETCHED.with_borrow(fetched))
    }

    pub fn is_here(self) -> bool {
        self.at_hand().is_some()
    }

    /// Keeps what was fetched for as long as the page lives.
    pub fn keep(self, words: String) {
        FETCHED.with_borrow_mut(|texts| texts.push((self.path, words.leak())));
    }

    /// No code that reads a text is run until the text is here.
    pub fn words(self) -> &'static str {
        self.at_hand().unwrap_or_default()
    }
}

/// A file as a [`Text`]. The build finds the files to serve by this macro's name.
macro_rules! shipped_text {
    ($path:literal) => {
        $crate::content::Text {
            path: $path,
            #[cfg(in_parts)]
            built_in: None,
            #[cfg(not(in_parts))]
            built_in: Some(include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", $path))),
        }
    };
}

/// A part could not be fetched. It may be asked for again.
#[derive(Debug)]
pub struct NotArrived;

#[cfg(in_parts)]
impl From<wasm_split_helpers::SplitLoaderError> for NotArrived {
    fn from(_: wasm_split_helpers::SplitLoaderError) -> Self {
        NotArrived
    }
}

/// Declares an async function that gives this value. Whatever is reached only through the value
/// goes into a file of the function's name, which the first call fetches.
macro_rules! part {
    ($visible:vis $name:ident: $kind:ty = $value:expr) => {
        #[cfg(in_parts)]
        #[wasm_split_helpers::wasm_split($name, fallible)]
        $visible fn $name() -> Result<$kind, $crate::content::NotArrived> {
            Ok($value)
        }

        #[cfg(not(in_parts))]
        $visible async fn $name() -> Result<$kind, $crate::content::NotArrived> {
            Ok($value)
        }
    };
}

/// A part's value, in a build that holds it and so has nothing to wait for.
pub fn at_once<T>(part: impl Future<Output = Result<T, NotArrived>>) -> Option<T> {
    use std::task::{Context, Poll, Waker};
    match std::pin::pin!(part).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(value) => value.ok(),
        Poll::Pending => None,
    }
}

pub(crate) use {part, shipped_text};
