//! Finds the address at which other computers on the local network can reach this computer.

use std::net::{IpAddr, Ipv4Addr, UdpSocket};

/// The prefixes, in lower case, of the names of network adapters that belong to virtual machines, containers and
/// tunnels.
const VIRTUAL_ADAPTERS: [&str; 19] = [
    "br-",
    "bridge",
    "cni",
    "docker",
    "lxc",
    "lxd",
    "podman",
    "ppp",
    "tap",
    "tun",
    "utun",
    "vbox",
    "veth",
    "virbr",
    "virtualbox",
    "vm",
    "wg",
    "zerotier",
    "zt",
];

/// Returns the address in the environment variable `MINOFALL_HOST`, or else this computer's private IPv4 address on the
/// local network.
pub(super) fn lan_address() -> Option<IpAddr> {
    if let Ok(chosen) = std::env::var("MINOFALL_HOST")
        && let Ok(address) = chosen.trim().parse()
    {
        return Some(address);
    }
    let interfaces = if_addrs::get_if_addrs().ok()?;
    let adapters = interfaces
        .iter()
        .filter(|interface| interface.is_oper_up())
        .map(|interface| (interface.name.as_str(), interface.ip()));
    best_address(adapters, address_of_default_route())
}

/// Returns the address that the operating system would use to reach the internet. Connecting a UDP socket sends no
/// packet: it only makes the system choose that address.
fn address_of_default_route() -> Option<IpAddr> {
    const RESERVED_FOR_EXAMPLES: Ipv4Addr = Ipv4Addr::new(192, 0, 2, 1);
    const DISCARD_PORT: u16 = 9;
    let socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0)).ok()?;
    socket.connect((RESERVED_FOR_EXAMPLES, DISCARD_PORT)).ok()?;
    Some(socket.local_addr().ok()?.ip())
}

/// Returns the best private IPv4 address among the network adapters. An adapter whose name does not look virtual is
/// preferred. Among equals, the adapter that carries internet traffic (`default_route`) wins. The name matters more,
/// because internet traffic often goes through a VPN's tunnel, which other local computers cannot reach.
fn best_address<'a>(
    adapters: impl Iterator<Item = (&'a str, IpAddr)>,
    default_route: Option<IpAddr>,
) -> Option<IpAddr> {
    let is_virtual = |name: &str| {
        let name = name.to_lowercase();
        VIRTUAL_ADAPTERS
            .iter()
            .any(|prefix| name.starts_with(prefix))
    };
    adapters
        .filter(|(_, address)| matches!(address, IpAddr::V4(address) if address.is_private()))
        .min_by_key(|&(name, address)| (is_virtual(name), Some(address) != default_route))
        .map(|(_, address)| address)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_real_adapter_is_chosen_over_a_virtual_one() {
        const REAL: &str = "10.0.0.7";
        for (other, real, routed) in [
            (("virbr0", "192.168.122.1"), "wlp3s0", Some(REAL)),
            (("docker0", "172.17.0.1"), "eth0", None),
            // On Windows, VirtualBox's adapter has an ordinary name, and Hyper-V gives the real adapter a virtual name.
            (("Ethernet 2", "192.168.56.1"), "Wi-Fi", Some(REAL)),
            (
                ("vEthernet (WSL)", "192.168.80.1"),
                "vEthernet (External)",
                Some(REAL),
            ),
            (("utun3", "192.168.200.2"), "en0", Some("192.168.200.2")),
            (("eth1", "198.51.100.7"), "eth0", Some("198.51.100.7")),
        ] {
            let parse = |address: &str| address.parse::<IpAddr>().unwrap();
            let adapters = [other, (real, REAL)].map(|(name, address)| (name, parse(address)));
            let chosen = best_address(adapters.into_iter(), routed.map(parse));
            assert_eq!(chosen, Some(parse(REAL)), "beside {other:?}");
        }
    }
}
