//! A queue's URL is read or refused, and either can be printed.
#![no_main]

use agon_queue::database::QueueAddress;

libfuzzer_sys::fuzz_target!(|rest: &str| {
    // These settings name files, and the fuzzer is not to open paths of its own invention.
    if ["sslrootcert", "sslcert", "sslkey"].iter().any(|key| rest.contains(key)) {
        return;
    }
    let address = format!("postgres://{rest}").parse::<QueueAddress>();
    address.map_or_else(|why| why.to_string(), |address| address.to_string());
});
