//! Shares out the machine's processors among the games, for `pin = true`.

use agon_model::Error;
use agon_process::usable_cores;

use crate::plan::Plan;

/// Returns a set of processors for each of the games that `plan` plays at once. The list is empty
/// unless `pin` is set.
pub fn processors_for_games(plan: &Plan) -> Result<Vec<Vec<usize>>, Error> {
    if !plan.pin {
        return Ok(Vec::new());
    }
    let refusal =
        |cause, remedy| Error::refused(format!("`pin = true` cannot be had: {cause}"), remedy);
    let cores = usable_cores().map_err(|cause| refusal(cause.to_string(), "take the key out"))?;
    share_out(&cores, plan.concurrency).ok_or_else(|| {
        let (games, allowed) = (plan.concurrency, cores.concat().len());
        let cause =
            format!("{games} games at once need a processor each, and agon may use {allowed}");
        refusal(cause, "lower --concurrency")
    })
}

/// Divides the processors equally among `games`, or returns `None` if there are too few. `cores`
/// lists the hardware threads of each core. Games get whole cores if there are enough, since the
/// threads of one core slow each other down.
fn share_out(cores: &[Vec<usize>], games: usize) -> Option<Vec<Vec<usize>>> {
    let threads = Vec::from_iter(cores.iter().flatten().map(|&thread| vec![thread]));
    let units = if games <= cores.len() { cores } else { &threads };
    let each = units.len().checked_div(games).filter(|&each| each > 0)?;
    Some(units.chunks(each).take(games).map(<[_]>::concat).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn games_get_equal_shares_and_whole_cores_while_there_are_enough() {
        let cores = [vec![0, 3], vec![1, 4], vec![2, 5]];
        assert_eq!(share_out(&cores, 1).unwrap(), [[0, 3, 1, 4, 2, 5]]);
        assert_eq!(share_out(&cores, 2).unwrap(), [[0, 3], [1, 4]]);
        assert_eq!(share_out(&cores, 4).unwrap(), [[0], [3], [1], [4]]);
        assert_eq!(share_out(&cores, 7), None);
    }
}
