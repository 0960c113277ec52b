//! Builds the gallery, and serves it to this machine alone. `cargo xtask web` runs it, with the
//! port.

use std::net::Ipv4Addr;

use anyhow::{Context, Result, anyhow};
use tiny_http::Server;

fn main() -> Result<()> {
    let port: u16 = std::env::args()
        .nth(1)
        .context("usage: emberwake-site PORT")?
        .parse()?;
    let folder = emberwake_site::build()?;
    let server = Server::http((Ipv4Addr::LOCALHOST, port))
        .map_err(|error| anyhow!("cannot listen on port {port}: {error}"))?;
    println!(
        "Serving {} at http://{}/ until you press Ctrl+C",
        folder.display(),
        server.server_addr()
    );
    for request in server.incoming_requests() {
        // A browser may leave before the answer.
        emberwake_site::respond(request, &[&folder]).ok();
    }
    Ok(())
}
