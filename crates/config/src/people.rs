//! Lists the people of an event, from `players` and the `[[player]]` tables.

use std::collections::BTreeMap;

use agon_model::{
    Entrant, Event, Person, Rename,
    keyword::{is_near, nearest},
};

use crate::{
    key_path::{KeyPath, SpecProblem},
    spec::{EventSpec, PlayerSpec},
};

impl EventSpec {
    /// The people, in the order of the file, each with the key that names them. A table with the
    /// name of an earlier person sets keys for that person.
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
        for (table, key, is_table) in listed.chain(tables) {
            let PlayerSpec { name, rating, absent, withdrawn, formerly } = table;
            let name =
                name.ok_or_else(|| key.problem("this player has no name", "add name = \"Ann\""))?;
            // A further table with only a name and a rating is more likely another person.
            let is_news = absent.is_some() || withdrawn.is_some() || formerly.is_some();
            let absent = absent.into_iter().flatten().collect();
            let mut person =
                Person { absent, withdrawn_from: (withdrawn == Some(true)).then_some(1) };
            let lower_case = name.to_lowercase();
            match places.get_mut(&lower_case) {
                Some((at, has_table)) if is_table && (is_news || !*has_table) => {
                    let known = &mut people[*at].0;
                    let before = known.person.take().unwrap_or_default();
                    person.absent.extend(before.absent);
                    person.withdrawn_from = person.withdrawn_from.or(before.withdrawn_from);
                    (known.person, known.rating, *has_table) =
                        (Some(person), rating.or(known.rating), true);
                }
                Some((at, _)) => {
                    let remedy =
                        "list each person once; if they are two people, tell their names apart";
                    let twice = key.problem(format!("two players are called `{name}`"), remedy);
                    return Err(twice.and(people[*at].1.clone(), "the first"));
                }
                None if people.len() == Event::MOST_ENGINES => {
                    let cause = format!("more players than the limit of {}", Event::MOST_ENGINES);
                    return Err(key.problem(cause, "split the event"));
                }
                None => {
                    places.insert(lower_case, (people.len(), is_table));
                    people.push((
                        Entrant { name, person: Some(person), rating, ..Entrant::default() },
                        key,
                    ));
                }
            }
        }
        self.check_slips(&people).map(|()| people)
    }

    /// The changes of name that the tables state.
    pub fn renames(&self) -> impl Iterator<Item = Rename> {
        let rename =
            |it: &PlayerSpec| Some(Rename { from: it.formerly.clone()?, to: it.name.clone()? });
        self.player.iter().flatten().filter_map(rename)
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
