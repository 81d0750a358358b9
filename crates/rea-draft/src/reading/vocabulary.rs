//! The English words that drafting knows. They are words that programmers at large give to such things; none is here
//! for one app's sake.

/// A list of lower-case words.
pub(crate) struct Words(&'static str);

impl Words {
    /// Whether `word`, or its singular, is listed.
    pub(crate) fn has(&self, word: &str) -> bool {
        self.position(word).is_some()
    }

    pub(crate) fn position(&self, word: &str) -> Option<usize> {
        self.0.split(' ').position(|listed| listed == word || word.strip_suffix('s') == Some(listed))
    }

    pub(crate) fn any(&self, words: &[String]) -> bool {
        words.iter().any(|word| self.has(word))
    }
}

/// How a document is being looked at, which every route leaves otherwise.
pub(crate) const VIEW_STATE: Words = Words(
    "selected selection active current cursor caret scroll zoom expanded collapsed folded focus focused viewport \
     namedview viewstate window pane thumbnail preview undo ui uidata",
);
/// Where an app remembers what was last done.
pub(crate) const MEMORY: Words = Words("recent recently history last mru session previous");
/// Geometry, which is content in a drawing but not in an app's settings.
pub(crate) const GEOMETRY: Words = Words(
    "geometry width height x y w h size pos position maximized maximised fullscreen splitter sash state layout dock",
);
/// Things whose size or width is a setting, not a window's.
pub(crate) const SIZED: Words = Words("tab font icon indent text grid brush page paper cache");
/// What an app rewrites whenever it saves.
pub(crate) const BOOKKEEPING: Words = Words(
    "modified modification mtime updated accessed atime edited editing changed saved timestamp stamp dtstamp revision \
     version generator count counter sequence seq checksum etag rsid statistic meta metadata",
);
/// When a record was made, which differs between runs but never changes afterwards.
pub(crate) const CREATION: Words = Words("created creation entered ctime added");
/// Parts of a document that configure it rather than hold its content.
pub(crate) const CONFIGURATION: Words = Words("properties settings options preferences prefs config styles defs view");

/// A field that holds its record's own id.
pub(crate) const IDS: Words = Words("id guid uuid uid xid oid rowid key handle");
/// A field that names its record, the most telling first.
pub(crate) const LABELS: Words =
    Words("name title label summary subject description caption text wording content payee memo note");
/// A field that says what sort of record this is.
pub(crate) const SORTS: Words = Words("type kind class shape");
/// A field that says where in a grid its record is, which is as much the record's identity as a name is.
pub(crate) const ADDRESSES: Words = Words("row col column");
/// Names that say nothing of what a value is.
pub(crate) const WRAPPERS: Words = Words("val value string str int integer real float double bool boolean enum data");
/// Words in a setting's key that a request would not repeat.
pub(crate) const KEY_FILLERS: Words =
    Words("last show enable enabled use is visible display no default pref always on of to in be has do");

pub(crate) const BOOLEANS: Words = Words("true false yes no on off");
/// Words too common to tie a value to a prompt.
pub(crate) const COMMON: Words = Words(
    "a an the and or of to in on at it its is be as by for from with my me i this that then into not do new add set \
     save file open close change make other all leave alone named called",
);
/// A prompt with one of these says where something goes.
pub(crate) const POSITIONS: Words =
    Words("end last bottom top first beginning start after before under below above between append second third");
/// Those of them that cannot well mean anything else.
pub(crate) const RANKS: Words = Words("first top last bottom above below between");
/// A prompt with one of these asks for a number format.
pub(crate) const NUMBER_FORMATS: Words = Words("format currency percent percentage decimal thousand");
/// A prompt with one of these asks for a paragraph's layout.
pub(crate) const LAYOUTS: Words =
    Words("center centre centered centred align aligned justify list bullet bulleted numbered");
/// A prompt with one of these asks for a colour or a typeface without naming the property.
pub(crate) const LOOKS: Words = Words("colour color background highlight font size point pt");
/// A prompt with one of these asks for some words to be marked.
pub(crate) const MARKINGS: Words = Words(
    "bold italic italics underline underlined emphasis emphasise emphasize strike superscript subscript highlight",
);

pub(crate) const MONTHS: Words =
    Words("january february march april may june july august september october november december");
pub(crate) const WEEKDAYS: Words =
    Words("monday tuesday wednesday thursday friday saturday sunday mon tue wed thu fri sat sun");
pub(crate) const SHORT_MONTHS: Words = Words("jan feb mar apr may jun jul aug sep oct nov dec");
/// Each word's place is its value. "One" is left out: it is rarely a number that is meant.
pub(crate) const NUMBERS: Words = Words("zero - two three four five six seven eight nine ten eleven twelve");
/// A prompt with one of these asks for another order.
pub(crate) const MOVES: Words =
    Words("move sort reorder order swap raise lower above below before after top bottom front back");
