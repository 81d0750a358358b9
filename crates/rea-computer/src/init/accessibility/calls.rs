//! Calling AT-SPI's methods on many objects at once, with one deadline for all.

use std::cell::Cell;
use std::collections::HashMap;
use std::time::{Duration, Instant};

use dbus::arg::{Arg, Get, Variant};
use dbus::channel::Channel;
use dbus::{Message, MessageType, Path};

pub(super) const REGISTRY: &str = "org.a11y.atspi.Registry";
/// The path of an app's topmost object, and of the registry's.
pub(super) const ROOT: &str = "/org/a11y/atspi/accessible/root";
/// How many calls are sent before their replies are read. By default a bus lets 128 wait.
const BATCH: usize = 100;

/// An object as AT-SPI sends it: its app's bus name, and its path.
pub(super) type Reference = (String, Path<'static>);

pub(super) fn connect(address: &str) -> Result<Channel, dbus::Error> {
    let mut channel = Channel::open_private(address)?;
    channel.register()?;
    Ok(channel)
}

/// Returns a call to the bus itself.
pub(super) fn to_bus(method: &str) -> Message {
    let name = "org.freedesktop.DBus";
    Message::method_call(&name.into(), &"/org/freedesktop/DBus".into(), &name.into(), &method.into())
}

/// An object in an accessibility tree.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct Object {
    pub(super) app: String,
    path: String,
}

impl Object {
    pub(super) fn registry() -> Self {
        Self { app: REGISTRY.into(), path: ROOT.into() }
    }

    /// Returns the object that a reply refers to, or `None` if it refers to none.
    pub(super) fn of((app, path): Reference) -> Option<Self> {
        let is_real = dbus::strings::BusName::new(app.as_str()).is_ok() && !path.ends_with("/null");
        is_real.then(|| Self { app, path: path.to_string() })
    }

    fn message(&self, interface: &str, method: &str) -> Message {
        Message::new_method_call(&self.app, &self.path, interface, method).expect("its names have been checked")
    }

    /// Returns a call of a method. `interface` is the last part of an AT-SPI interface's name, such as `Text`.
    pub(super) fn call(&self, interface: &str, method: &str) -> Message {
        self.message(&format!("org.a11y.atspi.{interface}"), method)
    }

    /// Returns a call that reads a property.
    pub(super) fn get(&self, interface: &str, property: &str) -> Message {
        self.message("org.freedesktop.DBus.Properties", "Get").append2(format!("org.a11y.atspi.{interface}"), property)
    }
}

/// A connection to the bus for one look at the trees. Once its deadline has passed, no call gets a reply.
pub(super) struct Bus {
    channel: Channel,
    deadline: Instant,
    is_late: Cell<bool>,
}

impl Bus {
    pub(super) fn open(address: &str, limit: Duration) -> Result<Self, dbus::Error> {
        Ok(Self { channel: connect(address)?, deadline: Instant::now() + limit, is_late: Cell::new(false) })
    }

    /// Whether a call has gone without a reply because time ran out.
    pub(super) fn is_late(&self) -> bool {
        self.is_late.get()
    }

    /// Makes the calls, and returns the reply to each. A call that failed has none.
    pub(super) fn replies(&self, calls: impl IntoIterator<Item = Message>) -> Vec<Option<Message>> {
        let mut replies = Vec::new();
        let mut waiting = HashMap::new();
        for call in calls {
            if !self.is_late()
                && let Ok(serial) = self.channel.send(call)
            {
                waiting.insert(serial, replies.len());
            }
            replies.push(None);
            if waiting.len() == BATCH {
                self.receive(&mut waiting, &mut replies);
            }
        }
        self.receive(&mut waiting, &mut replies);
        replies
    }

    /// Waits for the reply to each call in `waiting`, which has its place in `replies` by its serial number.
    fn receive(&self, waiting: &mut HashMap<u32, usize>, replies: &mut [Option<Message>]) {
        self.channel.flush();
        while !waiting.is_empty() {
            let left = self.deadline.saturating_duration_since(Instant::now());
            match self.channel.blocking_pop_message(left) {
                Ok(Some(reply)) => {
                    if let Some(at) = reply.get_reply_serial().and_then(|serial| waiting.remove(&serial))
                        && reply.msg_type() == MessageType::MethodReturn
                    {
                        replies[at] = Some(reply);
                    }
                }
                Ok(None) if !left.is_zero() => {}
                _ => waiting.clear(),
            }
            if left.is_zero() {
                self.is_late.set(true);
                waiting.clear();
            }
        }
    }

    /// Makes the calls, and returns the first value of each reply.
    pub(super) fn values<T: Arg + for<'a> Get<'a>>(&self, calls: impl IntoIterator<Item = Message>) -> Vec<Option<T>> {
        self.replies(calls).into_iter().map(|reply| reply?.read1().ok()).collect()
    }

    pub(super) fn value<T: Arg + for<'a> Get<'a>>(&self, call: Message) -> Option<T> {
        self.values([call]).pop()?
    }

    /// Makes calls that read properties, and returns their values.
    pub(super) fn properties<T: for<'a> Get<'a>>(&self, calls: impl IntoIterator<Item = Message>) -> Vec<Option<T>> {
        self.values::<Variant<T>>(calls).into_iter().map(|value| Some(value?.0)).collect()
    }

    pub(super) fn property<T: for<'a> Get<'a>>(&self, call: Message) -> Option<T> {
        self.properties([call]).pop()?
    }

    /// Makes calls that each return an object.
    pub(super) fn objects(&self, calls: impl IntoIterator<Item = Message>) -> Vec<Option<Object>> {
        self.values::<Reference>(calls).into_iter().map(|reference| Object::of(reference?)).collect()
    }

    /// Returns the children of an object that is known to have few.
    pub(super) fn children(&self, object: &Object) -> Vec<Object> {
        let children: Option<Vec<Reference>> = self.value(object.call("Accessible", "GetChildren"));
        children.into_iter().flatten().filter_map(Object::of).collect()
    }
}
