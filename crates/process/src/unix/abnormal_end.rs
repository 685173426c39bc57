//! What a signal says about a program's end.

pub fn describe(signal: i32) -> String {
    match signal_hook::low_level::signal_name(signal) {
        Some(name) => format!("was killed by {name}"),
        None => format!("was killed by signal {signal}"),
    }
}

pub fn is_by_filter(signal: i32) -> bool {
    signal == libc::SIGSYS
}
