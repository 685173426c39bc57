//! Lists the people of an event, from `players` and the `[[player]]` tables.

use std::collections::BTreeMap;

use agon_model::{
    Entrant, Event, Person,
    keyword::{is_near, nearest},
};

use crate::{
    key_path::{KeyPath, SpecProblem},
    spec::{EventSpec, PlayerSpec},
};

impl EventSpec {
    /// The people, in the order of the file, each with the key that names them. A table with the
    /// name of one of `players` sets keys for that person.
    pub fn people(&self) -> Result<Vec<(Entrant, KeyPath)>, SpecProblem> {
        let listed = self.players.iter().flatten().enumerate().map(|(at, name)| {
            let table = PlayerSpec { name: Some(name.clone()), ..PlayerSpec::default() };
            (table, KeyPath::of("players").item(at), false)
        });
        let tables = self.player.iter().flatten().enumerate();
        let tables =
            tables.map(|(at, it)| (it.clone(), KeyPath::of("player").item(at).key("name"), true));

        let mut people = Vec::<(Entrant, KeyPath)>::new();
        // Results are typed in any letter case, so two names must differ in more than that.
        let mut places = BTreeMap::<String, (usize, bool)>::new();
        for (PlayerSpec { name, rating, absent, withdrawn }, key, is_table) in listed.chain(tables)
        {
            let name =
                name.ok_or_else(|| key.problem("this player has no name", "add name = \"Ann\""))?;
            let absent = absent.into_iter().flatten().collect();
            let person = Some(Person { absent, withdrawn: withdrawn.unwrap_or(false) });
            let lower_case = name.to_lowercase();
            match places.get_mut(&lower_case) {
                Some((at, has_table @ false)) if is_table => {
                    *has_table = true;
                    (people[*at].0.person, people[*at].0.rating) = (person, rating);
                }
                Some((at, _)) => {
                    let remedy = "list each person once, with all their keys in one table";
                    let twice = key.problem(format!("two players are called `{name}`"), remedy);
                    return Err(twice.and(people[*at].1.clone(), "the first"));
                }
                None if people.len() == Event::MOST_ENGINES => {
                    let cause = format!("more players than the limit of {}", Event::MOST_ENGINES);
                    return Err(key.problem(cause, "split the event"));
                }
                None => {
                    places.insert(lower_case, (people.len(), is_table));
                    people.push((Entrant { name, person, rating, ..Entrant::default() }, key));
                }
            }
        }
        self.check_slips(&people).map(|()| people)
    }

    /// Beside `players`, an absence or a withdrawal under a name that is nearly a listed one is a
    /// slip. It would otherwise enter one more person.
    fn check_slips(&self, people: &[(Entrant, KeyPath)]) -> Result<(), SpecProblem> {
        let Some(listed) = self.players.as_ref().filter(|all| !all.is_empty()) else {
            return Ok(());
        };
        for (entrant, key) in people.iter().skip(listed.len()) {
            let meant =
                nearest(&entrant.name, listed.iter().map(String::as_str)).unwrap_or_default();
            let is_away = entrant.person.as_ref().is_some_and(|it| *it != Person::default());
            if is_away && is_near(&entrant.name, meant) {
                let cause = format!("`{}` is not one of `players`", entrant.name);
                let remedy =
                    format!("did you mean `{meant}`? If this is a new person, list them there too");
                return Err(key.problem(cause, remedy));
            }
        }
        Ok(())
    }
}
