//! Tests of how a URL and the environment are read. None of them connects.

use std::{fs, time::Duration};

use agon_model::Problem;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use proptest::{prelude::*, test_runner::RngSeed};
use tempfile::TempDir;

use super::{QueueAddress, Route};
use crate::tls::TlsMode;

/// `variables` is `NAME=VALUE NAME=VALUE`. PGUSER is `me` unless it is among them.
fn parse(url: &str, variables: &str) -> Result<QueueAddress, Problem> {
    QueueAddress::parse(url, &|name| {
        let mut all = variables.split(' ').chain(["PGUSER=me"]).filter_map(|v| v.split_once('='));
        all.find(|(known, _)| *known == name).map(|(_, value)| value.into())
    })
}

#[track_caller]
fn refusal(url: &str, variables: &str) -> String {
    parse(url, variables).err().unwrap_or_else(|| panic!("{url} is accepted")).to_string()
}

fn passwords(address: &QueueAddress) -> Vec<&str> {
    let all = address.servers.iter().map(|server| server.password.as_deref().unwrap_or_default());
    all.map(|password| str::from_utf8(password).unwrap()).collect()
}

#[test]
fn what_the_url_lacks_comes_from_the_environment() {
    let all = "PGHOST=far PGPORT=6000 PGDATABASE=games";
    for (url, variables, place) in [
        ("postgres://", all, "far:6000/games"),
        ("postgres://db", all, "db:6000/games"),
        ("postgres://:7/", all, "far:7/games"),
        ("postgresql:///mine", all, "far:6000/mine"),
        ("postgres://db:7/mine?host=a&port=8&dbname=b&dbname=c", all, "a:8/c"),
        ("postgres://db?port=&dbname=", all, "db:5432/me"),
        ("postgres://you@db", "PGPORT= PGDATABASE=", "db:5432/you"),
        ("postgres://a:7,[::1],%2Frun/x", all, "a:7,[::1]:5432,/run:5432/x"),
        ("postgres:///x", "PGHOST=a,b PGPORT=7", "a:7,b:7/x"),
        ("postgres:///x?hostaddr=192.0.2.1", "", "192.0.2.1:5432/x"),
        ("postgres://db/?user=me@home", "", "db:5432/me@home"),
    ] {
        assert_eq!(parse(url, variables).unwrap().to_string(), place, "{url}");
    }
}

#[test]
fn without_a_host_the_server_is_on_the_default_socket() {
    let Route::Socket(folder) = &parse("postgres:///x", "").unwrap().servers[0].route else {
        panic!("it is not a socket");
    };
    assert!(["/var/run/postgresql", "/tmp"].contains(&folder.to_str().unwrap()));
    let named = parse("postgres://db/x", "PGHOSTADDR=::1").unwrap();
    assert_eq!(named.servers[0].route, Route::Address("::1".parse().unwrap()));
}

#[test]
fn keys_reach_the_clients_configuration() {
    let url = "postgres://db?keepalives_idle=3&keepalives_interval=4&keepalives_count=5\
               &tcp_user_timeout=6&fallback_application_name=mine&client_encoding=LATIN1";
    let config = parse(url, "PGCONNECT_TIMEOUT=7 PGOPTIONS=-cwork_mem=1MB").unwrap().config;
    assert_eq!(config.get_keepalives_idle(), Duration::from_secs(3));
    assert_eq!(config.get_keepalives_interval(), Some(Duration::from_secs(4)));
    assert_eq!(config.get_keepalives_retries(), Some(5));
    assert_eq!(config.get_tcp_user_timeout(), Some(&Duration::from_millis(6)));
    assert_eq!(config.get_connect_timeout(), Some(&Duration::from_secs(7)));
    assert_eq!(config.get_application_name(), Some("mine"));
    assert_eq!(config.get_options(), Some("-cwork_mem=1MB"));

    for (query, variables, mode) in [
        ("", "", TlsMode::Prefer),
        ("ssl=true", "PGSSLMODE=allow", TlsMode::Require),
        ("requiressl=1", "", TlsMode::Require),
        ("", "PGREQUIRESSL=1", TlsMode::Require),
        ("", "PGREQUIRESSL=1 PGSSLMODE=allow", TlsMode::Allow),
        ("sslrootcert=system", "", TlsMode::VerifyFull),
        ("sslrootcert=system&sslmode=require", "", TlsMode::VerifyFull),
    ] {
        let address = parse(&format!("postgres://db?{query}"), variables).unwrap();
        assert_eq!(address.tls.unwrap().mode, mode, "{query} {variables}");
    }
}

#[test]
fn a_setting_that_cannot_be_honoured_is_refused_by_name() {
    for (query, variables, text) in [
        ("sslmod=require", "", "unknown key `sslmod`; take it out, or did you mean `sslmode`?"),
        ("require_auth=md5", "", "`require_auth` in the queue's URL is not supported by agon; "),
        ("", "PGREQUIREAUTH=md5", "`require_auth` in PGREQUIREAUTH is not supported"),
        ("host=/run&requirepeer=me", "", "`requirepeer` in"),
        ("sslmode=verify-full&sslcrl=x", "", "`sslcrl` in"),
        ("gssencmode=require", "", "agon cannot use; write one of disable, prefer"),
        ("sslcertmode=require", "", "`sslcertmode` in"),
        ("replication=database", "", "`replication` in"),
        ("target_session_attrs=standby", "", "`target_session_attrs` in"),
        ("ssl_max_protocol_version=TLSv1.1", "", "`ssl_max_protocol_version` in"),
        ("sslnegotiation=direct", "", "`sslnegotiation` in"),
        ("sslmode=", "PGSSLMODE=verify-full", "`sslmode` in the queue's URL"),
        ("sslrootcert=system&sslmode=disable", "", "`sslmode` in the queue's URL is too weak"),
        ("sslrootcert=system&sslmode=allow", "", "`sslmode` in the queue's URL is too weak"),
        ("sslrootcert=system", "PGSSLMODE=prefer", "`sslmode` in PGSSLMODE is too weak"),
        ("connect_timeout=5s", "", "`connect_timeout` in the queue's URL is not a whole number"),
        ("", "PGPORT=0", "`port` in PGPORT is not a port"),
        ("port=1,2", "", "`port` in the queue's URL lists 2"),
        ("hostaddr=db", "", "`hostaddr` in the queue's URL is not an IP address"),
        ("hostaddr=::1,::2", "", "`hostaddr` in the queue's URL lists 2"),
    ] {
        let refusal = refusal(&format!("postgres://db?{query}"), variables);
        assert!(refusal.contains(text), "{refusal}");
    }
}

#[test]
fn the_password_comes_from_the_url_the_environment_or_a_private_file() {
    let home = TempDir::new().unwrap();
    let file = home.path().join(agon_process::libpq::file_name(".pgpass"));
    fs::write(&file, "a:5432:me:me:of a\nb:*:*:*:of b\nlocalhost:*:*:*:of the socket").unwrap();
    agon_process::give_to_owner_alone(&file).unwrap();
    let home = format!("HOME={}", home.path().display());
    let outside = format!("{home} PGPASSWORD=outside");
    for (url, variables, expected) in [
        ("postgres://me:s%40cret@a", &outside, &["s@cret"][..]),
        ("postgres://me:a/b@a", &outside, &["a/b"]),
        ("postgres://me:first@a?password=second", &outside, &["second"]),
        ("postgres://a", &outside, &["outside"]),
        ("postgres://a,b,c", &home, &["of a", "of b", ""]),
        ("postgres://b?hostaddr=::1", &home, &["of b"]),
        ("postgres://", &home, &["of the socket"]),
        ("postgres://%2Felsewhere", &home, &[""]),
        ("postgres://a", &format!("PGPASSFILE={}", file.display()), &["of a"]),
        ("postgres://a?passfile=/no/such/file", &home, &[""]),
    ] {
        let address = parse(url, variables).unwrap();
        assert_eq!(passwords(&address), expected, "{url}");
        assert!(address.warnings.is_empty());
    }
}

#[test]
#[cfg(unix)]
fn a_password_file_that_others_can_read_is_ignored() {
    let home = TempDir::new().unwrap();
    let file = home.path().join(".pgpass");
    fs::write(&file, "*:*:*:*:secret").unwrap();
    fs::set_permissions(&file, std::os::unix::fs::PermissionsExt::from_mode(0o640)).unwrap();
    let address = parse("postgres://a", &format!("HOME={}", home.path().display())).unwrap();
    assert_eq!(passwords(&address), [""]);
    assert!(address.warnings[0].ends_with("have access to it; run `chmod 600` on it"));
}

#[test]
fn a_service_ranks_between_the_url_and_the_environment() {
    let home = TempDir::new().unwrap();
    let own = "# mine\r\n[cup]\r\n host=db\r\nport=7\r\nport=8\r\n\r\n[bad]\npassword = secret\n";
    fs::write(home.path().join(".pg_service.conf"), own).unwrap();
    fs::write(home.path().join("pg_service.conf"), "[cup]\ndbname=no\n[all]\nhost=wide").unwrap();
    let variables = format!("HOME={0} PGSYSCONFDIR={0} PGHOST=far", home.path().display());
    for (url, service, place) in [
        ("postgres://?service=cup", "all", "db:7/me"),
        ("postgres://near", "cup", "near:7/me"),
        ("postgres://", "all", "wide:5432/me"),
    ] {
        let address = parse(url, &format!("{variables} PGSERVICE={service}")).unwrap();
        assert_eq!(address.to_string(), place);
    }
    let bad = refusal("postgres://?service=bad", &variables);
    assert!(bad.starts_with("line 8 of ") && !bad.contains("secret"), "{bad}");
    assert!(refusal("postgres://?service=none", &variables).contains("no service file has"));
}

#[test]
fn a_url_that_cannot_be_read_is_not_quoted() {
    for url in [
        "",
        "host=db.test password=secret",
        "mysql://me:secret@db.test",
        "postgres://me:a@secret@db.test",
        "postgres://me:a?secret@db.test",
        "postgres://me:1/?secret=b@db.test",
        "postgres://me:secret/games",
        "postgres://[secret",
        "postgres://db.test?password=a&secret",
        "postgres://db.test?password=a&secret=b",
        "postgres://db.test?password=a@secret",
        "postgres://db.test?sslmode=secret",
    ] {
        assert!(!refusal(url, "").contains("secret"), "{url}");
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
        let address = parse(&format!("postgres://me:{encoded}@db.test/games"), "").unwrap();
        prop_assert_eq!(passwords(&address), [&password]);
    }

    #[test]
    fn a_password_that_was_not_encoded_is_never_shown(
        password in "[@/?:&=%#,\\[\\] 1é]{0,3}secret[@/?:&=%#,\\[\\] 1é]{0,3}",
    ) {
        for url in [
            format!("postgres://me:{password}@db.test/games"),
            format!("postgres://db.test/games?password={password}"),
        ] {
            let shown = parse(&url, "").map_or_else(|why| why.to_string(), |at| at.to_string());
            prop_assert!(!shown.contains("secret"), "{} gave {}", url, shown);
        }
    }
}
