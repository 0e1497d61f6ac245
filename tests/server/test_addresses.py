from ipaddress import ip_network

import pytest
from aiohttp.test_utils import make_mocked_request

from avalon.server.access.addresses import visitor
from avalon.server.config import Config

PROXY = "10.0.0.1"


@pytest.mark.parametrize(
    ("forwarded", "counted"),
    [
        ("203.0.113.9, 192.0.2.1", "192.0.2.1"),
        ("203.0.113.9, 192.0.2.1:4711", "192.0.2.1"),
        ("203.0.113.9, 192.0.2.1:4711, 10.0.0.2:80", "192.0.2.1"),
        ("203.0.113.9, [2001:db8::1]:4711", "2001:db8::/64"),
        ("203.0.113.9, [2001:db8::1]", "2001:db8::/64"),
        ("203.0.113.9, 2001:db8::1", "2001:db8::/64"),
        ("203.0.113.9, [::ffff:192.0.2.1]:4711", "192.0.2.1"),
        ("203.0.113.9, unknown", PROXY),
        ("", PROXY),
    ],
)
def test_the_visitor_is_the_one_that_a_trusted_proxy_names(forwarded, counted):
    request = make_mocked_request("GET", "/", {"X-Forwarded-For": forwarded}).clone(remote=PROXY)
    assert visitor(request, Config(trusted_proxies=(ip_network("10.0.0.0/8"),))) == counted
    assert visitor(request, Config()) == PROXY


def test_only_this_machines_own_browser_is_told_the_local_addresses(server):
    assert server.request("GET", "/api/site").ok()["local_urls"] == [server.url]
    for headers in ({"Host": "table.test"}, {"Host": "localhost", "X-Forwarded-For": "192.0.2.1"}):
        site = server.request("GET", "/api/site", headers=headers).ok()
        assert site == {"url": None, "local_urls": [], "hall": False}
