//! The English words that drafting knows. All but the last three lists are what programmers at large call things in
//! files, whatever language a prompt is in.

/// A list of lower-case words.
pub struct Words(&'static str);

impl Words {
    /// Whether `word`, or its singular, is listed.
    pub fn has(&self, word: &str) -> bool {
        self.position(word).is_some()
    }

    /// Where in the list `word` or its singular is.
    pub fn position(&self, word: &str) -> Option<usize> {
        self.0.split(' ').position(|listed| listed == word || word.strip_suffix('s') == Some(listed))
    }

    /// Whether any of `words` is listed.
    pub fn any(&self, words: &[String]) -> bool {
        words.iter().any(|word| self.has(word))
    }
}

/// Words for how a document is being looked at, which differs with each way of doing a task.
pub const VIEW_STATE: Words =
    Words("selected selection cursor caret scroll zoom expanded collapsed folded focus viewport thumbnail preview ui");
/// Words that often name how a document is being looked at, but as often name content.
pub const PERHAPS_VIEW_STATE: Words = Words("active current view window pane layout geometry");
/// Words for the places where an app remembers what was last done.
pub const MEMORY: Words = Words("recent recently history last mru session previous recovery undo cache log");
/// Words for position and size: content in a drawing, but a window's state among an app's settings.
pub const GEOMETRY: Words = Words(
    "geometry width height x y w h left top size pos position maximized fullscreen splitter sash state layout dock placement",
);
/// Things whose size or width is a setting, not a window's.
pub const SIZED: Words = Words("tab font icon indent text grid brush page paper cache");
/// Words for the fields that an app writes whenever it saves.
pub const BOOKKEEPING: Words = Words(
    "modified modification mtime updated accessed edited editing changed saved created creation entered added timestamp \
     stamp revision version generator count counter checksum hash etag statistic meta metadata",
);
/// Names of a field that holds its record's own id.
pub const IDS: Words = Words("id guid uuid uid rowid key handle");
/// Words in the name of a field that keeps track of the ids that have been used.
pub const ID_COUNTERS: Words = Words("next last max");
/// Names of a field that holds its record's place among its siblings.
pub const RANKS: Words = Words("position pos sequence seq order index sort rank");
/// Names of a field that names its record, the most telling first.
pub const LABELS: Words = Words("name url path title label summary subject description caption text content");
/// Names of a field that says where in a grid its record is.
pub const ADDRESSES: Words = Words("row col column");
/// The spellings of a boolean. The first three mean true, and the others false.
pub const BOOLEANS: Words = Words("true yes on false no off");
/// Words in a setting's key that a request would not repeat.
pub const KEY_FILLERS: Words = Words("last show enable enabled use visible display default pref value");

/// Words too common to tie a value to a prompt. A prompt that has none of them is not in English.
pub const COMMON: Words =
    Words("the and to of it its is for from with my this that then into not new add set save make all");
/// Words by which an English prompt says where something goes.
pub const PLACES: Words = Words(
    "end last bottom top first second third front beginning start after before below above between append order sort",
);
/// How the names of the months begin.
pub const MONTHS: Words = Words("jan feb mar apr may jun jul aug sep oct nov dec");

#[cfg(test)]
mod tests {
    /// The word lists are drafting's last resort, so they must stay small. What they cannot decide, the author is asked.
    #[test]
    fn the_lists_stay_short() {
        let source = include_str!("vocabulary.rs").split("#[cfg(test)]").next().unwrap();
        let words = source.split('"').skip(1).step_by(2).flat_map(str::split_whitespace).filter(|word| *word != "\\");
        assert!((150..=200).contains(&words.count()));
    }
}
