//! What is wrong, and what the user can do about it.

use std::fmt;

/// An error's cause and its remedy. They are joined into one message only when it is displayed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// What is wrong.
    pub cause: String,
    /// What to do about it, if that is known.
    pub remedy: Option<String>,
}

impl Problem {
    /// A problem with a remedy.
    pub fn new(cause: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self { cause: cause.into(), remedy: Some(remedy.into()) }
    }

    /// A problem with no remedy of its own, such as another library's error.
    pub fn plain(cause: impl fmt::Display) -> Self {
        Self { cause: cause.to_string(), remedy: None }
    }

    /// Adds `remedy`, unless the problem has one already.
    pub fn or_remedy(self, remedy: impl Into<String>) -> Self {
        Self { remedy: self.remedy.or_else(|| Some(remedy.into())), ..self }
    }

    /// Puts `context` before the cause, as in "line 3: ...".
    pub fn within(self, context: impl fmt::Display) -> Self {
        Self { cause: format!("{context}: {}", self.cause), ..self }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let cause = &self.cause;
        match &self.remedy {
            None => f.write_str(cause),
            // A remedy that does not begin with a capital continues the cause's sentence.
            Some(remedy) if !remedy.starts_with(char::is_uppercase) => {
                write!(f, "{cause}; {remedy}")
            }
            Some(remedy) if cause.contains('\n') => write!(f, "{cause}\n{remedy}"),
            Some(remedy) => write!(f, "{cause}. {remedy}"),
        }
    }
}

impl std::error::Error for Problem {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_remedy_follows_as_a_clause_a_sentence_or_a_paragraph() {
        assert_eq!(Problem::plain("no file").to_string(), "no file");
        assert_eq!(Problem::new("no file", "make one").to_string(), "no file; make one");
        assert_eq!(Problem::new("no file", "Make one").to_string(), "no file. Make one");
        assert_eq!(Problem::new("no:\n- a", "Make it").to_string(), "no:\n- a\nMake it");
    }

    #[test]
    fn a_semicolon_in_the_users_text_stays_in_the_cause() {
        let problem = Problem::plain("`a; b` is not a number").or_remedy("write one");
        assert_eq!(problem, Problem::new("`a; b` is not a number", "write one"));
    }
}
