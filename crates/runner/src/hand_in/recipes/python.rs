//! Checks a program in Python, which needs no building.

use super::project::{Project, Start, compiled};
use crate::hand_in::{
    build_error::BuildError,
    session::{Session, argument},
    sources::Source,
};

pub fn build(session: &mut Session, _: &Project, main: &Source) -> Result<Start, BuildError> {
    // Without -I, a file of the student's could stand in for a module that the check needs.
    let path = argument(&main.path);
    let is_sound = session.run("python3", &["-I", "-m", "py_compile", &path])?;
    compiled(is_sound, session, Start::Python(path))
}
