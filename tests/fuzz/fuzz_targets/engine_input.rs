//! A built-in engine bears whatever it is sent. The first byte chooses the dialect.
#![no_main]

use agon_engines::Builtin;
use agon_protocol::{Protocol, run_engine};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [choice, input @ ..] = bytes else { return };
    let protocol = Protocol::ALL[usize::from(*choice) % Protocol::ALL.len()];
    let mut player = Builtin::Random.player(1);
    let _ = run_engine(protocol, &mut *player, "random", input, std::io::sink());
});
