//! AT-SPI's roles. They are read by number, since toolkits and their versions spell the names differently.

use rea_core::{Error, did_you_mean};

/// The name of each role, in the order of their numbers.
const NAMES: &str = "invalid,accelerator label,alert,animation,arrow,calendar,canvas,check box,check menu item,color chooser,\
    column header,combo box,date editor,desktop icon,desktop frame,dial,dialog,directory pane,drawing area,\
    file chooser,filler,focus traversable,font chooser,frame,glass pane,html container,icon,image,\
    internal frame,label,layered pane,list,list item,menu,menu bar,menu item,option pane,page tab,\
    page tab list,panel,password text,popup menu,progress bar,push button,radio button,radio menu item,\
    root pane,row header,scroll bar,scroll pane,separator,slider,spin button,split pane,status bar,table,\
    table cell,table column header,table row header,tearoff menu item,terminal,text,toggle button,tool bar,\
    tool tip,tree,tree table,unknown,viewport,window,extended,header,footer,paragraph,ruler,application,\
    autocomplete,editbar,embedded,entry,chart,caption,document frame,heading,page,section,redundant object,\
    form,link,input method window,table row,tree item,document spreadsheet,document presentation,\
    document text,document web,document email,comment,list box,grouping,image map,notification,info bar,\
    level bar,title bar,block quote,audio,video,definition,article,landmark,log,marquee,math,rating,timer,\
    static,math fraction,math root,subscript,superscript,description list,description term,description value,\
    footnote,content deletion,content insertion,mark,suggestion,push button menu,switch";

/// The roles whose content is running text, in which a target can be a line or some words.
pub(crate) const TEXTS: [&str; 5] = ["text", "entry", "paragraph", "heading", "terminal"];

/// The roles that only arrange other things. One with no name is left out of the tree.
pub(crate) const LAYOUT: [&str; 11] = [
    "filler",
    "panel",
    "viewport",
    "scroll pane",
    "split pane",
    "layered pane",
    "root pane",
    "separator",
    "section",
    "grouping",
    "unknown",
];

/// The roles that hold other things, and whose name says nothing about a point in them.
const HOLDERS: [&str; 14] = [
    "frame",
    "window",
    "dialog",
    "alert",
    "file chooser",
    "tool bar",
    "status bar",
    "page tab list",
    "popup menu",
    "table",
    "tree",
    "tree table",
    "list",
    "list box",
];

pub(crate) fn name_of(number: u32) -> &'static str {
    NAMES.split(',').nth(number as usize).unwrap_or("unknown")
}

/// Whether an element of this role is a thing to point at, and not the background of others.
pub(crate) fn is_thing(role: &str) -> bool {
    !LAYOUT.contains(&role) && !HOLDERS.contains(&role) && !role.starts_with("document")
}

/// Refuses a name that no AT-SPI role has.
pub fn check_role(role: &str) -> Result<(), Error> {
    if NAMES.split(',').any(|known| known == role) {
        return Ok(());
    }
    let usual = "the usual roles are push button, menu, menu item, page tab, check box, table cell and text";
    let hint = did_you_mean(role, NAMES.split(',')).unwrap_or(usual.into());
    Err(Error::input(format!("`{role}` is not a role")).hint(hint))
}

#[cfg(test)]
mod tests {
    use super::name_of;

    #[test]
    fn roles_have_the_numbers_of_the_standard() {
        assert_eq!(
            [7, 43, 56, 94, 999].map(name_of),
            ["check box", "push button", "table cell", "document text", "unknown"]
        );
    }
}
