//! The rules of Mausritter, with scripted dice.
