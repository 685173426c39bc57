mod formats;
mod properties;
mod results;

use super::{Sheet, read};

/// The game that most samples hold.
const MOVES: &str = "d1-d7/g7 g10-e8/i4 a4-b5/b9";

/// The games of a file about which there is nothing to remark.
#[track_caller]
fn games(file: impl AsRef<[u8]>) -> Vec<Sheet> {
    let reading = read(file.as_ref());
    assert!(reading.remarks.is_empty(), "{:?}", reading.remarks);
    reading.games
}

#[track_caller]
fn game(file: impl AsRef<[u8]>) -> Sheet {
    let [game] = games(file).try_into().unwrap();
    game
}

fn moves(sheet: &Sheet) -> String {
    sheet.moves.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}

/// The result, the reason and any score.
fn ending(sheet: &Sheet) -> String {
    sheet.verdict.as_ref().map_or("*".into(), |verdict| {
        let score = verdict.score.map_or(String::new(), |score| format!(" {score}"));
        format!("{} {}{score}", verdict.result, verdict.reason)
    })
}
