//! The ids and links by which a page refers to games and to other pages.

/// The prefix that names an event of a folder in a game's id, such as `spring-cup/`. An event that
/// is shown alone has no key, and no prefix.
pub fn id_prefix(key: Option<&str>) -> String {
    key.map_or(String::new(), |key| format!("{key}/"))
}

/// Makes the links of one page.
#[derive(Clone, Copy, Default)]
pub struct Links<'a> {
    /// The key of the page's event, if that is one of a folder.
    pub event: Option<&'a str>,
    /// The page's player, if it is a player's.
    pub player: Option<&'a str>,
    /// Whether a name can lead to its player's page. A large report lacks some of those.
    pub has_player_pages: bool,
}

impl Links<'_> {
    /// A link to this page, with more `parameters`.
    pub fn with(self, parameters: &[(&str, &str)]) -> String {
        let page = [("event", self.event), ("player", self.player)];
        let mut link = form_urlencoded::Serializer::for_suffix(String::from("#"), 1);
        link.extend_pairs(page.into_iter().filter_map(|(key, value)| Some((key, value?))));
        link.extend_pairs(parameters).finish()
    }

    /// A link that shows the game `id` on the board.
    pub fn game(self, id: &str) -> String {
        self.with(&[("game", id)])
    }

    /// A link that filters the list of games to those between two engines.
    pub fn games(self, engine: &str, opponent: &str) -> String {
        self.with(&[("engine", engine), ("opponent", opponent)])
    }

    /// A link for `engine`, which is `player` or one of its versions. It leads to the player's
    /// page, or else to the engine's games.
    pub fn name(self, engine: &str, player: &str) -> String {
        match self.has_player_pages {
            true => Links { player: Some(player), ..self }.with(&[]),
            false => self.with(&[("engine", engine)]),
        }
    }
}
