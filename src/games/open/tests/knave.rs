//! The rules of Knave, with scripted dice.
