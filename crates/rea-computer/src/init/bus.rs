//! Hearing of each dconf change as it happens.

use std::collections::BTreeMap;
use std::time::Duration;

use dbus::blocking::Connection;
use dbus::channel::Channel;
use dbus::message::MatchRule;
use rea_evidence::DCONF_FILE;
use rea_view::dconf_keys;

use super::outbox::send;
use crate::protocol::Message;

/// Reports each dconf change to the controller from a thread of its own, for as long as the bus lives.
pub(super) fn watch_dconf(address: &str) -> Result<(), dbus::Error> {
    let mut channel = Channel::open_private(address)?;
    channel.register()?;
    let bus = Connection::from(channel);
    let changes = MatchRule::new_signal("ca.desrt.dconf.Writer", "Notify");
    bus.add_match(changes, |(prefix, endings, _tag): (String, Vec<String>, String), _, _| {
        // dconf writes its database before it sends the signal, so the file already has the new values.
        let values = current_values().unwrap_or_default();
        for key in endings.iter().map(|ending| format!("{prefix}{ending}")) {
            send(&Message::Dconf { value: values.get(&key).cloned(), key });
        }
        true
    })?;
    std::thread::spawn(move || while bus.process(Duration::from_secs(3600)).is_ok() {});
    Ok(())
}

/// Reads every key and value in the dconf database. Its path is relative to the home, which is the init's working folder.
fn current_values() -> Option<BTreeMap<String, String>> {
    dconf_keys(&std::fs::read(DCONF_FILE).ok()?, &Default::default()).ok()
}
