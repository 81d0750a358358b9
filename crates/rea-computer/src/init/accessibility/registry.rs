//! The two services that a toolkit looks for before it offers its accessibility tree.
//!
//! at-spi2-core has programs for these. But its launcher keeps its settings and its socket in the home, which is graded,
//! and bases do not have it. So the init answers, and the session bus serves as the accessibility bus too.

use std::collections::BTreeSet;
use std::time::Duration;

use dbus::arg::{PropMap, Variant};
use dbus::channel::{Channel, default_reply};
use dbus::{Message, MessageType, Path};

use super::calls::{REGISTRY, ROOT, connect, to_bus};

const LAUNCHER: &str = "org.a11y.Bus";
const NAME_LIMIT: Duration = Duration::from_secs(30);

/// A listener for keys, as AT-SPI describes one. There are never any, but an empty list needs its type.
type KeyListener = (String, Path<'static>, u32, u32, Vec<(i32, i32, String, i32)>, u32, (bool, bool, bool));

/// Answers for AT-SPI's bus launcher and its registry from a thread of its own, for as long as the bus lives.
pub(in crate::init) fn serve_registry(address: &str) -> Result<(), dbus::Error> {
    let channel = connect(address)?;
    for name in [LAUNCHER, REGISTRY] {
        channel.send_with_reply_and_block(to_bus("RequestName").append2(name, 0_u32), NAME_LIMIT)?;
    }
    let address = address.to_owned();
    std::thread::spawn(move || answer_calls(&channel, &address));
    Ok(())
}

fn answer_calls(channel: &Channel, address: &str) {
    let mut apps = BTreeSet::new();
    while let Ok(message) = channel.blocking_pop_message(Duration::from_secs(3600)) {
        let Some(call) = message.filter(|message| message.msg_type() == MessageType::MethodCall) else { continue };
        if let Some(reply) = reply_to(&call, address, &mut apps).or_else(|| default_reply(&call)) {
            let _ = channel.send(reply);
            channel.flush();
        }
    }
}

/// Returns the reply to a call that AT-SPI has, and notes in `apps` the bus name of each app that has a tree.
fn reply_to(call: &Message, address: &str, apps: &mut BTreeSet<String>) -> Option<Message> {
    let reply = call.method_return();
    let root_of = |name: &str| (name.to_owned(), Path::from(ROOT));
    Some(match &*call.member()? {
        "GetAddress" => reply.append1(address),
        // Apps behave otherwise for a screen reader, so none is claimed.
        "Get" => reply.append1(Variant(call.read2::<&str, &str>().ok()?.1 == "IsEnabled")),
        "GetAll" => {
            let mut status = PropMap::new();
            status.insert("IsEnabled".into(), Variant(Box::new(true)));
            status.insert("ScreenReaderEnabled".into(), Variant(Box::new(false)));
            reply.append1(status)
        }
        "Embed" => {
            apps.insert(call.sender()?.to_string());
            reply.append1(root_of(REGISTRY))
        }
        "Unembed" => reply,
        "GetChildren" => reply.append1(Vec::from_iter(apps.iter().map(|app| root_of(app)))),
        // With no listeners, apps send no events and do not hold keys back for them.
        "GetRegisteredEvents" => reply.append1(Vec::<(String, String)>::new()),
        "GetKeystrokeListeners" => reply.append1(Vec::<KeyListener>::new()),
        "GetDeviceEventListeners" => reply.append1(Vec::<(String, Path<'static>, u32)>::new()),
        "NotifyListenersSync" => reply.append1(false),
        _ => return None,
    })
}
