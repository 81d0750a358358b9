//! The English words that drafting knows. All but the last three lists are what programmers at large call things in
//! files, whatever language a prompt is in.

/// A list of lower-case words.
pub struct Words(&'static str);

impl Words {
    /// Whether `word`, or its singular, is listed.
    pub fn has(&self, word: &str) -> bool {
        self.position(word).is_some()
    }

    pub fn position(&self, word: &str) -> Option<usize> {
        self.0.split(' ').position(|listed| listed == word || word.strip_suffix('s') == Some(listed))
    }

    pub fn any(&self, words: &[String]) -> bool {
        words.iter().any(|word| self.has(word))
    }
}

/// How a document is being looked at, which every route leaves otherwise.
pub const VIEW_STATE: Words =
    Words("selected selection cursor caret scroll zoom expanded collapsed folded focus viewport thumbnail preview ui");
/// These often mean the same, but are as often content.
pub const PERHAPS_VIEW_STATE: Words = Words("active current view window pane layout geometry");
/// Where an app remembers what was last done.
pub const MEMORY: Words = Words("recent recently history last mru session previous recovery undo cache log");
/// Where and how large something is: content in a drawing, but a window's state among an app's settings.
pub const GEOMETRY: Words = Words(
    "geometry width height x y w h left top size pos position maximized fullscreen splitter sash state layout dock placement",
);
/// Things whose size or width is a setting, not a window's.
pub const SIZED: Words = Words("tab font icon indent text grid brush page paper cache");
/// What an app writes whenever it saves.
pub const BOOKKEEPING: Words = Words(
    "modified modification mtime updated accessed edited editing changed saved created creation entered added timestamp \
     stamp revision version generator count counter checksum hash etag statistic meta metadata",
);
/// A field that holds its record's own id.
pub const IDS: Words = Words("id guid uuid uid rowid key handle");
/// A field that keeps track of the ids that have been used.
pub const ID_COUNTERS: Words = Words("next last max");
/// A field that holds its record's place among its siblings.
pub const RANKS: Words = Words("position pos sequence seq order index sort rank");
/// A field that names its record, the most telling first.
pub const LABELS: Words = Words("name url path title label summary subject description caption text content");
/// A field that says where in a grid its record is.
pub const ADDRESSES: Words = Words("row col column");
/// The first three are on, and the others off.
pub const BOOLEANS: Words = Words("true yes on false no off");
/// Words in a setting's key that a request would not repeat.
pub const KEY_FILLERS: Words = Words("last show enable enabled use visible display default pref value");

/// Words too common to tie a value to a prompt. A prompt that has none of them is not in English.
pub const COMMON: Words =
    Words("the and to of it its is for from with my this that then into not new add set save make all");
/// An English prompt with one of these says where something goes.
pub const PLACES: Words = Words(
    "end last bottom top first second third front beginning start after before below above between append order sort",
);
/// How the names of the months begin.
pub const MONTHS: Words = Words("jan feb mar apr may jun jul aug sep oct nov dec");

#[cfg(test)]
mod tests {
    /// The lists are the last resort of drafting. What they cannot decide is asked of the author.
    #[test]
    fn the_lists_stay_short() {
        let source = include_str!("vocabulary.rs").split("#[cfg(test)]").next().unwrap();
        let words = source.split('"').skip(1).step_by(2).flat_map(str::split_whitespace).filter(|word| *word != "\\");
        assert!((150..=200).contains(&words.count()));
    }
}
