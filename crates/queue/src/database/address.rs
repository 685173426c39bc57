//! Reads the URL of the queue's database.

use std::{env, fmt, str::FromStr};

use percent_encoding::percent_decode_str;
use tokio_postgres::{Config, config::Host};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::{error::DatabaseError, tls};

/// Where a database is, and how to log in. It prints without the user and the password.
#[derive(Clone)]
pub struct QueueAddress {
    pub(crate) config: Config,
    pub(crate) tls: MakeRustlsConnect,
}

impl FromStr for QueueAddress {
    type Err = DatabaseError;

    /// Reads a `postgres://` URL. As with `psql`, a user, password or TLS setting that the URL
    /// lacks is taken from its environment variable, such as `PGUSER`.
    fn from_str(url: &str) -> Result<Self, DatabaseError> {
        Self::parse(url.trim(), |name| env::var(name).ok().filter(|value| !value.is_empty()))
    }
}

impl QueueAddress {
    fn parse(url: &str, variable: impl Fn(&str) -> Option<String>) -> Result<Self, DatabaseError> {
        // In a malformed URL any part might be the password, so the message quotes none of it.
        let malformed = || {
            DatabaseError::refused(
                "the queue's URL cannot be read",
                "write postgres://USER@HOST:PORT/DATABASE, with any settings after a `?`. Give \
                 the password in PGPASSWORD, or in the URL with %40 for `@`, %2F for `/` and %3F \
                 for `?`",
            )
        };
        let (place, query) = url.split_once('?').unwrap_or((url, ""));
        let is_url = ["postgres://", "postgresql://"].iter().any(|start| url.starts_with(start));
        if !is_url || place.matches('@').count() > 1 || query.contains('@') {
            return Err(malformed());
        }

        let (mut settings, mut others) = (tls::TlsSettings::default(), Vec::new());
        for (key, name) in tls::TlsSettings::KEYS {
            *settings.value_mut(key).ok_or_else(malformed)? = variable(name);
        }
        for setting in query.split('&').filter(|setting| !setting.is_empty()) {
            let (key, value) = setting.split_once('=').ok_or_else(malformed)?;
            match settings.value_mut(key) {
                Some(ours) => *ours = Some(percent_decode_str(value).decode_utf8_lossy().into()),
                None => others.push(setting),
            }
        }
        let mut config: Config =
            format!("{place}?{}", others.join("&")).parse().map_err(|_| malformed())?;
        if config.get_hosts().is_empty() && config.get_hostaddrs().is_empty() {
            return Err(malformed());
        }
        if let (None, Some(user)) = (config.get_user(), variable("PGUSER")) {
            config.user(user);
        }
        if let (None, Some(password)) = (config.get_password(), variable("PGPASSWORD")) {
            config.password(password);
        }
        if config.get_application_name().is_none() {
            config.application_name("agon");
        }
        let (mode, tls) = settings.connector().map_err(DatabaseError::Refused)?;
        config.ssl_mode(mode);
        Ok(Self { config, tls })
    }
}

impl fmt::Display for QueueAddress {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.config.get_hosts(), self.config.get_hostaddrs()) {
            ([Host::Tcp(name), ..], _) => write!(f, "{name}")?,
            ([Host::Unix(folder), ..], _) => write!(f, "{}", folder.display())?,
            ([], addresses) => addresses.iter().take(1).try_for_each(|at| write!(f, "{at}"))?,
        }
        write!(f, ":{}", self.config.get_ports().first().unwrap_or(&5432))?;
        self.config.get_dbname().map_or(Ok(()), |database| write!(f, "/{database}"))
    }
}

#[cfg(test)]
mod tests {
    use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    fn parse(url: &str) -> Result<QueueAddress, DatabaseError> {
        QueueAddress::parse(url, |name| (name == "PGPASSWORD").then(|| "from outside".into()))
    }

    #[test]
    fn the_password_comes_from_the_url_or_else_the_environment_and_is_not_shown() {
        for (url, password) in [
            ("postgres://me:s%40cret@db.test/games", "s@cret"),
            ("postgresql://db.test:5432/games?sslmode=require&password=secret", "secret"),
            ("postgres://me@db.test/games", "from outside"),
        ] {
            let address = parse(url).unwrap();
            assert_eq!(address.config.get_password(), Some(password.as_bytes()));
            assert_eq!(address.to_string(), "db.test:5432/games");
        }
    }

    #[test]
    fn a_url_that_cannot_be_read_is_not_quoted() {
        for url in [
            "",
            "host=db.test password=secret",
            "mysql://me:secret@db.test",
            "postgres://me:a@secret@db.test",
            "postgres://me:a?secret@db.test",
            "postgres://me:secret/games",
            "postgres://db.test?password=a&secret",
            "postgres://db.test?password=a&secret=b",
            "postgres://db.test?password=a@secret",
            "postgres://db.test?sslmode=secret",
            "postgres:///games",
        ] {
            let Err(DatabaseError::Refused(why)) = parse(url) else { panic!("{url} is accepted") };
            assert!(!why.to_string().contains("secret"), "{why}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 2000,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..Default::default()
        })]

        #[test]
        fn any_password_arrives_whole_when_it_is_encoded(password in "\\PC{1,12}") {
            let encoded = utf8_percent_encode(&password, NON_ALPHANUMERIC);
            let address = parse(&format!("postgres://me:{encoded}@db.test/games")).unwrap();
            prop_assert_eq!(address.config.get_password(), Some(password.as_bytes()));
        }

        #[test]
        fn a_password_that_was_not_encoded_is_never_shown(
            password in "[@/?:&=%#,\\[\\] 1é]{0,3}secret[@/?:&=%#,\\[\\] 1é]{0,3}",
        ) {
            for url in [
                format!("postgres://me:{password}@db.test/games"),
                format!("postgres://db.test/games?password={password}"),
            ] {
                let shown = parse(&url).map_or_else(|why| why.to_string(), |at| at.to_string());
                prop_assert!(!shown.contains("secret"), "{} gave {}", url, shown);
            }
        }
    }
}
