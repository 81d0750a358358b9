//! Choosing what to advise when bubblewrap cannot start.

/// The kernel settings that decide whether an ordinary user may create a user namespace. A setting that this kernel
/// lacks is empty.
#[derive(Debug)]
pub(crate) struct NamespaceSettings {
    apparmor_restrict_unprivileged_userns: String,
    unprivileged_userns_clone: String,
    max_user_namespaces: String,
}

impl NamespaceSettings {
    /// Reads this machine's settings from `/proc/sys`.
    pub(crate) fn read() -> Self {
        let setting =
            |name: &str| std::fs::read_to_string(format!("/proc/sys/{name}")).unwrap_or_default().trim().to_owned();
        Self {
            apparmor_restrict_unprivileged_userns: setting("kernel/apparmor_restrict_unprivileged_userns"),
            unprivileged_userns_clone: setting("kernel/unprivileged_userns_clone"),
            max_user_namespaces: setting("user/max_user_namespaces"),
        }
    }
}

/// Returns the advice for a machine with these `settings`, on which bubblewrap failed and printed `complaint`.
pub(crate) fn sandbox_cure(settings: &NamespaceSettings, complaint: &str) -> String {
    let cure = if settings.apparmor_restrict_unprivileged_userns == "1" {
        // AppArmor's profile `bwrap-userns-restrict` is not advised: it lets computers start, but takes away the rights
        // that building a base needs.
        "AppArmor restricts user namespaces here. Allow bubblewrap once: `echo 'profile bwrap /usr/bin/bwrap \
         flags=(unconfined) { userns, }' | sudo tee /etc/apparmor.d/bwrap && sudo apparmor_parser -r /etc/apparmor.d/bwrap`, \
         and remove any /etc/apparmor.d/bwrap-userns-restrict. Or lift the limit: `sudo sysctl \
         kernel.apparmor_restrict_unprivileged_userns=0`"
    } else if settings.unprivileged_userns_clone == "0" {
        "user namespaces are off. Turn them on: `sudo sysctl kernel.unprivileged_userns_clone=1`"
    } else if settings.max_user_namespaces == "0" || complaint.contains("max_user_namespaces") {
        "user namespaces are off. Turn them on: `sudo sysctl user.max_user_namespaces=15000`"
    } else {
        "bubblewrap needs user namespaces. In Docker, start the container with `--security-opt seccomp=unconfined \
         --security-opt apparmor=unconfined --security-opt systempaths=unconfined`"
    };
    format!("{cure}; or, on a machine that you can throw away, pass --no-sandbox")
}

#[cfg(test)]
mod tests {
    use super::*;

    const REFUSED: &str = "bwrap: Creating new namespace failed: Operation not permitted";

    fn settings(apparmor_restricts: &str, clone_allowed: &str, max_namespaces: &str) -> NamespaceSettings {
        NamespaceSettings {
            apparmor_restrict_unprivileged_userns: apparmor_restricts.into(),
            unprivileged_userns_clone: clone_allowed.into(),
            max_user_namespaces: max_namespaces.into(),
        }
    }

    #[track_caller]
    fn assert_advises(settings: NamespaceSettings, complaint: &str, advice: &str) {
        let cure = sandbox_cure(&settings, complaint);
        assert!(cure.contains(advice), "{cure}");
        assert!(cure.ends_with("pass --no-sandbox"), "{cure}");
    }

    #[test]
    fn apparmors_restriction_on_ubuntu_is_cured_first() {
        let complaint = "bwrap: setting up uid map: Permission denied";
        assert_advises(settings("1", "1", "63000"), complaint, "apparmor_parser -r /etc/apparmor.d/bwrap");
        assert_advises(settings("1", "0", "0"), complaint, "kernel.apparmor_restrict_unprivileged_userns=0");
    }

    #[test]
    fn the_setting_that_turns_user_namespaces_off_is_named() {
        assert_advises(settings("0", "0", "63000"), REFUSED, "kernel.unprivileged_userns_clone=1");
        assert_advises(settings("", "", "0"), REFUSED, "user.max_user_namespaces=15000");
        let used_up = "bwrap: Creating new namespace failed: /proc/sys/user/max_user_namespaces exceeded";
        assert_advises(settings("", "1", "10"), used_up, "user.max_user_namespaces=15000");
    }

    #[test]
    fn docker_is_suspected_when_no_setting_forbids_user_namespaces() {
        assert_advises(settings("0", "1", "63000"), REFUSED, "--security-opt seccomp=unconfined");
        assert_advises(settings("", "", ""), REFUSED, "--security-opt seccomp=unconfined");
    }
}
