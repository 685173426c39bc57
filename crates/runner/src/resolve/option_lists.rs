//! Makes an engine for each value of an option that is given as a list.

use agon_config::{OptionSpec, SpecProblem, parse_name};
use agon_model::Event;

use super::listing::Listing;

/// One listing for each combination of the values of `listing`'s options. The value from a list is
/// added to the name, as in `mine-Hash-16`.
pub fn with_each_option_value(listing: Listing) -> Result<Vec<Listing>, SpecProblem> {
    let (table, key) = (listing.table.clone(), listing.key.key("options"));
    let options = table.options.iter().flatten();
    let count = options.clone().fold(1, |count: usize, it| count.saturating_mul(it.values.len()));
    if count > Event::MOST_ENGINES {
        let cause =
            format!("these lists make more engines than the limit of {}", Event::MOST_ENGINES);
        return Err(key.problem(cause, "list fewer values, or use `agon tune`"));
    }
    let mut listings = vec![listing];
    for OptionSpec { name, values, is_list } in options {
        let mut combined = Vec::new();
        for (listing, value) in
            listings.iter().flat_map(|it| values.iter().map(move |value| (it, value)))
        {
            let mut listing = listing.clone();
            listing.options.push((name.clone(), value.clone()));
            if *is_list {
                let named = parse_name(&format!("{}-{name}-{value}", listing.entrant.name));
                listing.entrant.name = named.map_err(|problem| key.blame(problem))?;
            }
            combined.push(listing);
        }
        listings = combined;
    }
    Ok(listings)
}
