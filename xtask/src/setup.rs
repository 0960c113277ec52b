//! Installs what a Linux machine lacks, with its own package manager. macOS and Windows need
//! nothing.

use std::env;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, bail, ensure};

use crate::shell::{Run, command, find_program};

/// Each package manager, and how it installs without questions. [`Need::packages`] has the same
/// order.
const MANAGERS: [(&str, &str); 4] = [
    ("apt-get", "install --yes --no-install-recommends"),
    ("dnf", "install --assumeyes"),
    ("pacman", "--sync --needed --noconfirm"),
    ("zypper", "--non-interactive install"),
];

/// Something that a task needs of the machine.
pub struct Need {
    what: &'static str,
    is_met: fn() -> bool,
    packages: [&'static str; 4],
}

const SOFTWARE_DRIVER: Need = Need {
    what: "Mesa's software Vulkan driver",
    is_met: || false,
    packages: [
        "libvulkan1 mesa-vulkan-drivers",
        "vulkan-loader mesa-vulkan-drivers",
        "vulkan-icd-loader vulkan-swrast",
        "libvulkan1 libvulkan_lvp",
    ],
};

/// What a window on X11 loads when it opens.
pub const X11_LIBRARIES: Need = Need {
    what: "the X11 client libraries",
    is_met: || {
        has_libraries(&[
            "libX11-xcb.so.1",
            "libXcursor.so.1",
            "libXi.so.6",
            "libxkbcommon-x11.so.0",
        ])
    },
    packages: [
        "libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0",
        "libX11-xcb libXcursor libXi libxkbcommon-x11",
        "libx11 libxcursor libxi libxkbcommon-x11",
        "libX11-xcb1 libXcursor1 libXi6 libxkbcommon-x11-0",
    ],
};

/// A display for the window's test.
pub const XVFB: Need = Need {
    what: "Xvfb",
    is_met: || find_program(&["Xvfb"]).is_some(),
    packages: [
        "xvfb",
        "xorg-x11-server-Xvfb",
        "xorg-server-xvfb",
        "xorg-x11-server-Xvfb",
    ],
};

/// Keys and clicks for the window's test.
pub const XDOTOOL: Need = Need {
    what: "xdotool",
    is_met: || find_program(&["xdotool"]).is_some(),
    packages: ["xdotool"; 4],
};

/// The browser for the gallery's test.
pub const CHROMIUM: Need = Need {
    what: "Chromium",
    is_met: || chromium().is_some(),
    packages: ["chromium"; 4],
};

/// The browser that `CHROME` names, or else one on the `PATH`.
pub fn chromium() -> Option<PathBuf> {
    env::var_os("CHROME")
        .map(PathBuf::from)
        .or_else(|| find_program(&["google-chrome", "chromium", "chromium-browser"]))
}

fn has_libraries(names: &[&str]) -> bool {
    let known = Command::new("/sbin/ldconfig")
        .arg("-p")
        .read()
        .unwrap_or_default();
    names.iter().all(|name| known.contains(name))
}

/// Installs a software adapter unless the built `program` finds one.
pub fn provide_adapter(program: &Path) -> Result<()> {
    let mut probe = command(program);
    probe.arg("adapter");
    // wgpu would fall back to OpenGL, on which the engine is not tested.
    if cfg!(target_os = "linux") && env::var_os("WGPU_BACKEND").is_none() {
        probe.env("WGPU_BACKEND", "vulkan");
    }
    if !probe.output().is_ok_and(|output| output.status.success()) {
        eprintln!("This machine has no graphics adapter that Emberwake can use.");
        provide(&[SOFTWARE_DRIVER])?;
    }
    eprint!("Adapter: {}", probe.read()?);
    Ok(())
}

/// Installs those of `needs` that are not met.
pub fn provide(needs: &[Need]) -> Result<()> {
    let lacking: Vec<&Need> = needs
        .iter()
        .filter(|need| cfg!(target_os = "linux") && !(need.is_met)())
        .collect();
    if lacking.is_empty() {
        return Ok(());
    }
    let what = lacking
        .iter()
        .map(|need| need.what)
        .collect::<Vec<_>>()
        .join(", ");
    let is_installed = |&(name, _): &(&str, &str)| find_program(&[name]).is_some();
    let Some(index) = MANAGERS.iter().position(is_installed) else {
        bail!("no known package manager was found; install these yourself: {what}");
    };
    let (manager, install) = MANAGERS[index];
    let packages = lacking
        .iter()
        .map(|need| need.packages[index])
        .collect::<Vec<_>>()
        .join(" ");
    let is_root = Command::new("id").arg("-u").read()?.trim() == "0";
    let sudo = if is_root { "" } else { "sudo " };
    eprintln!("Missing: {what}. To install:\n    {sudo}{manager} {install} {packages}");
    if !is_root {
        confirm()?;
    }
    let run = |arguments: &str| -> Result<()> {
        let line = format!("{sudo}env DEBIAN_FRONTEND=noninteractive {manager} {arguments}");
        let words: Vec<&str> = line.split(' ').collect();
        Command::new(words[0]).args(&words[1..]).run()
    };
    // A fresh machine has no package lists. One source that fails need not stop the rest.
    if manager == "apt-get" {
        run("update").ok();
    }
    run(&format!("{install} {packages}"))
}

/// Asks before a change to the machine, unless `CI` is set.
fn confirm() -> Result<()> {
    if env::var("CI").is_ok_and(|value| !matches!(&*value, "" | "0" | "false")) {
        return Ok(());
    }
    ensure!(
        io::stdin().is_terminal(),
        "there is no terminal to ask on; run that command, then this one again"
    );
    eprint!("Run it now? [y/N] ");
    let mut answer = String::new();
    io::stdin().read_line(&mut answer)?;
    ensure!(
        matches!(&*answer.trim().to_lowercase(), "y" | "yes"),
        "nothing was installed"
    );
    Ok(())
}
