"""What a host's name tells without being looked up."""

from ipaddress import ip_address


def is_loopback(host: str) -> bool:
    """Whether it leads to this machine alone."""
    return ip_address(host).is_loopback if is_address(host) else host.lower() == "localhost"


def is_address(host: str) -> bool:
    """Whether it is an IP address, and so no name that its owner could point elsewhere."""
    try:
        ip_address(host)
    except ValueError:
        return False
    return True
