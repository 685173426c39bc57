//! The settings of a connection, gathered from the URL, a service file and the environment.

use std::{
    collections::BTreeMap,
    ffi::{OsStr, OsString},
    path::{Path, PathBuf},
};

use agon_model::Problem;
use agon_process::libpq;

use super::{keys::KEYS, service_file::read_service, url::read_url};

/// Where Debian's libpq looks for the system's service file.
const SYSTEM_FOLDER: &str = "/etc/postgresql-common";

/// Looks up an environment variable.
type Environment<'a> = &'a dyn Fn(&str) -> Option<OsString>;

/// The value of each key that was given. It has no `Debug`, since it may hold a password.
pub struct Settings {
    /// Each value, and the place that it came from.
    values: BTreeMap<&'static str, (OsString, String)>,
    home: Option<PathBuf>,
}

impl Settings {
    pub fn gather(url: &str, environment: Environment) -> Result<Self, Problem> {
        let variable = &|name: &str| environment(name).filter(|value| !value.is_empty());
        let mut settings = Self { values: BTreeMap::new(), home: variable("HOME").map(Into::into) };
        for (key, value) in read_url(url)?.into_iter().rev() {
            settings.add_if_missing(key, Some(value), "the queue's URL");
        }
        settings.add_if_missing("service", variable("PGSERVICE"), "PGSERVICE");
        settings.add_service(variable)?;
        for (key, name) in KEYS.iter().filter_map(|&(key, name)| Some((key, name?))) {
            settings.add_if_missing(key, variable(name), name);
        }
        let requires_tls = variable("PGREQUIRESSL")
            .is_some_and(|value| value.as_encoded_bytes().starts_with(b"1"));
        settings.add_if_missing("sslmode", requires_tls.then(|| "require".into()), "PGREQUIRESSL");
        Ok(settings)
    }

    fn add_if_missing(&mut self, key: &'static str, value: Option<OsString>, place: &str) {
        if let Some(value) = value {
            self.values.entry(key).or_insert((value, place.into()));
        }
    }

    /// Adds the settings of the `service`, from the user's file or else from the system's.
    fn add_service(&mut self, variable: Environment) -> Result<(), Problem> {
        let Some(service) = self.text("service") else { return Ok(()) };
        let own = variable("PGSERVICEFILE").map(PathBuf::from);
        let own = own.or_else(|| self.in_home(".pg_service.conf").filter(|file| file.exists()));
        let folder = variable("PGSYSCONFDIR").unwrap_or_else(|| SYSTEM_FOLDER.into());
        let system = Some(Path::new(&folder).join("pg_service.conf")).filter(|file| file.exists());
        for file in own.into_iter().chain(system) {
            if let Some(found) = read_service(&file, &service)? {
                for (key, value) in found {
                    self.add_if_missing(key, Some(value), &file.display().to_string());
                }
                return Ok(());
            }
        }
        Err(self.problem(
            "service",
            "names a service that no service file has",
            "add it to ~/.pg_service.conf, or name its file in PGSERVICEFILE",
        ))
    }

    /// The value of `key`. An empty value asks for the default, and so gives `None`.
    pub fn get(&self, key: &str) -> Option<&OsStr> {
        debug_assert!(KEYS.iter().any(|&(known, _)| known == key));
        self.values.get(key).map(|(value, _)| &**value).filter(|value| !value.is_empty())
    }

    pub fn text(&self, key: &str) -> Option<String> {
        self.get(key).map(|value| value.to_string_lossy().into())
    }

    /// The file that `key` names, or else the file `default` in the user's home.
    pub fn file(&self, key: &str, default: &str) -> Option<PathBuf> {
        self.get(key).map(PathBuf::from).or_else(|| self.in_home(default))
    }

    pub fn in_home(&self, name: &str) -> Option<PathBuf> {
        self.home.as_ref().map(|home| home.join(libpq::file_name(name)))
    }

    pub fn number(&self, key: &str) -> Result<Option<i64>, Problem> {
        let number = self.text(key).map(|text| text.trim().parse()).transpose();
        number.map_err(|_| self.problem(key, "is not a whole number", "write one, with no unit"))
    }

    /// What the value of `key` means, according to `meanings`.
    pub fn choice<T: Copy>(&self, key: &str, meanings: &[(&str, T)]) -> Result<Option<T>, Problem> {
        // An empty value is refused here, so that `sslmode=$UNSET` does not turn checks off.
        let Some((value, _)) = self.values.get(key) else { return Ok(None) };
        let found = meanings.iter().find(|(word, _)| value.eq_ignore_ascii_case(word));
        found.map(|&(_, meaning)| Some(meaning)).ok_or_else(|| {
            let words = Vec::from_iter(meanings.iter().map(|&(word, _)| word)).join(", ");
            self.problem(key, "has a value that agon cannot use", &format!("write one of {words}"))
        })
    }

    /// Refuses `key` if it was given.
    pub fn forbid(&self, key: &str, remedy: &str) -> Result<(), Problem> {
        self.get(key).map_or(Ok(()), |_| Err(self.problem(key, "is not supported by agon", remedy)))
    }

    /// A problem that names `key` and the place that it came from. `fault` follows those.
    pub fn problem(&self, key: &str, fault: &str, remedy: &str) -> Problem {
        let place = self.values.get(key).map(|(_, place)| format!(" in {place}"));
        Problem::new(format!("`{key}`{} {fault}", place.unwrap_or_default()), remedy)
    }
}
