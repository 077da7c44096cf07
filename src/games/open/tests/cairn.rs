//! The rules of Cairn, with scripted dice.
