//! The configuration file of a private D-Bus session bus.

use std::path::Path;

/// Returns the configuration of a bus that listens on `socket`, and starts only the services in the folder `services`.
pub(crate) fn bus_config(socket: &str, services: &Path) -> String {
    format!(
        r#"<busconfig><type>session</type><keep_umask/><listen>unix:path={socket}</listen><auth>EXTERNAL</auth>
<servicedir>{}</servicedir><policy context="default"><allow send_destination="*" eavesdrop="true"/>
<allow eavesdrop="true"/><allow own="*"/></policy></busconfig>"#,
        services.display()
    )
}
