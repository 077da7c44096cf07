//! The rules of 24XX, with scripted dice.
