use super::Course;
use crate::Key;

/// Games from elsewhere. A game's pair number is its place in the order of import.
pub struct Imported;

impl Course for Imported {
    fn due(&self) -> Box<dyn Iterator<Item = Key>> {
        Box::new(std::iter::empty())
    }
}
