//! Tests the special rule of each Neutron variant, and checks all variants against a simple second
//! move generator.

use agon_rules::{Color, Family, Game, GameName, Position};

fn play(game: &str, position: &str, mv: &str) -> Result<Position, String> {
    let mut position = Position::parse(game.parse().unwrap(), position).unwrap();
    position.try_play(position.parse_move(mv).unwrap()).map_err(|error| error.to_string())?;
    Ok(position)
}

#[test]
fn in_coneutron_a_home_row_wins_for_the_other_player() {
    let winner = |game, mv| play(game, "p4/5/2N2/5/P4 w -", mv).unwrap().ending().unwrap().winner();
    assert_eq!([winner("neutron", "c3-c1"), winner("neutron", "c3-c5")], Color::ALL);
    assert_eq!([winner("coneutron", "c3-c5"), winner("coneutron", "c3-c1")], Color::ALL);
}

#[test]
fn a_restricted_soldier_stops_before_the_other_home_row() {
    let board = "4p/5/2N2/5/P4 w -";
    assert!(play("neutron", board, "c3-e3,a1-a5").is_ok());
    assert!(play("neutron", board, "c3-e3,a1-a4").is_err());
    for game in ["neutron-restricted", "neutron-double-restricted"] {
        assert!(play(game, board, "c3-e3,a1-a4").is_ok());
        let error = play(game, board, "c3-e3,a1-a5").unwrap_err();
        assert_eq!(error, "a5 is on a home row that is a wall for the soldier on a1");
        assert!(play(game, board, "c3-c5").is_ok(), "the wall is not the neutron's");
    }
}

#[test]
fn a_double_restricted_soldier_never_comes_home() {
    let board = "p4/4p/2N2/5/P4 b -";
    assert!(play("neutron-restricted", board, "c3-a3,e4-e5").is_ok());
    assert!(play("neutron-double-restricted", board, "c3-a3,e4-e5").is_err());
    assert!(play("neutron-double-restricted", board, "c3-a3,a5-e5").is_ok(), "it has not left");
}

#[test]
fn the_bobail_takes_one_step() {
    let board = "p4/5/2N2/5/P4 w -";
    assert!(play("bobail", board, "c3-d3,a1-a4").is_ok());
    assert!(play("bobail", board, "c3-d3,a1-a2").is_err(), "soldiers still slide");
    let error = play("bobail", board, "c3-c1").unwrap_err();
    assert_eq!(error, "the neutron moves one square only, and c1 is not next to c3");
}

/// A board of characters that shares no code with the library. Row 0 is White's home row.
#[derive(Clone)]
struct SimpleBoard {
    game: &'static str,
    cells: Vec<Vec<char>>,
    soldier: char,
    is_first: bool,
}

impl SimpleBoard {
    fn new(position: &Position) -> SimpleBoard {
        let text = position.to_string();
        let fields: Vec<_> = text.split(' ').collect();
        let cells = |c: char| c.to_digit(10).map_or(vec![c], |gap| vec!['.'; gap as usize]);
        SimpleBoard {
            game: position.name().as_str().trim_end_matches("-7"),
            cells: fields[0].rsplit('/').map(|row| row.chars().flat_map(cells).collect()).collect(),
            soldier: if fields[1] == "w" { 'P' } else { 'p' },
            is_first: fields[2] == "first",
        }
    }

    fn is_over(&self) -> bool {
        self.cells[0].contains(&'N') || self.cells[self.cells.len() - 1].contains(&'N')
    }

    fn may_enter(&self, piece: char, from_row: usize, (row, file): (usize, usize)) -> bool {
        let last = self.cells.len() - 1;
        let home = if piece == 'P' { 0 } else { last };
        let is_wall = match (piece, self.game) {
            ('P' | 'p', "neutron-restricted") => row == last - home,
            ('P' | 'p', "neutron-double-restricted") => {
                row == last - home || row == home && from_row != home
            }
            _ => false,
        };
        row <= last && file <= last && self.cells[row][file] == '.' && !is_wall
    }

    fn slides(&self, piece: char) -> Vec<SimpleBoard> {
        let size = self.cells.len();
        let most = if piece == 'N' && self.game == "bobail" { 1 } else { size };
        let squares = (0..size * size).map(|index| (index / size, index % size));
        let mut boards = Vec::new();
        for from in squares.filter(|&(row, file)| self.cells[row][file] == piece) {
            for (up, right) in (0..9).map(|way| (way / 3 - 1, way % 3 - 1)) {
                let step = |&(row, file): &(usize, usize)| {
                    Some((row.checked_add_signed(up)?, file.checked_add_signed(right)?))
                        .filter(|&next| self.may_enter(piece, from.0, next))
                };
                if let Some(to) = std::iter::successors(step(&from), step).take(most).last() {
                    let mut next = self.clone();
                    (next.cells[from.0][from.1], next.cells[to.0][to.1]) = ('.', piece);
                    boards.push(next);
                }
            }
        }
        boards
    }

    fn perft(&self, depth: u32) -> u64 {
        if depth == 0 || self.is_over() {
            return u64::from(depth == 0);
        }
        let halves = if self.is_first { vec![self.clone()] } else { self.slides('N') };
        let finish =
            |half: SimpleBoard| if half.is_over() { vec![half] } else { half.slides(self.soldier) };
        let soldier = if self.soldier == 'P' { 'p' } else { 'P' };
        let lines = |next| SimpleBoard { soldier, is_first: false, ..next }.perft(depth - 1);
        halves.into_iter().flat_map(finish).map(lines).sum()
    }
}

#[test]
fn perft_agrees_with_a_plain_generator() {
    for game in GameName::ALL.iter().filter(|game| game.family() == Family::Neutron) {
        let mut position = game.start();
        let depth = if game.size() == 5 { 3 } else { 2 };
        assert_eq!(position.perft(depth), SimpleBoard::new(&position).perft(depth), "{game}");
        // Play a long pseudo-random game that avoids the moves that would end it. Such a game
        // reaches positions with crowded home rows, and with soldiers next to forbidden rows.
        for turn in 0..60 {
            let mut next: Vec<_> =
                position.legal_moves().iter().map(|&mv| position.after(mv)).collect();
            next.retain(|next| next.ending().is_none());
            position = next.get(turn * 7919 % next.len().max(1)).copied().unwrap_or(game.start());
            let depth = if turn % 10 == 9 { 2 } else { 1 };
            assert_eq!(
                position.perft(depth),
                SimpleBoard::new(&position).perft(depth),
                "{game} {position}"
            );
        }
    }
}
