"""Push notifications: a task is posted to its webhooks when it finishes or asks a question."""

import asyncio
import ipaddress
import logging
import socket
from typing import Any

import httpx
import stamina
from a2a.compat.v0_3.conversions import to_compat_task
from a2a.types import StreamResponse, Task, TaskPushNotificationConfig
from a2a.utils.errors import InvalidParamsError
from google.protobuf.json_format import MessageToDict, ParseDict

from tripwright.outside.http import HttpClient
from tripwright.serving.settings import ServingSettings

log = logging.getLogger(__name__)

UNDELIVERED = (httpx.HTTPError, InvalidParamsError, TimeoutError, UnicodeError)
TIMEOUT_SECONDS = 10


def webhook(config: TaskPushNotificationConfig, version: str) -> dict[str, Any]:
    """What is stored. The body that is posted follows the protocol version of whoever asked."""
    return {"config": MessageToDict(config), "version": version}


def config_of(stored: dict[str, Any]) -> TaskPushNotificationConfig:
    return ParseDict(stored["config"], TaskPushNotificationConfig())


def _is_public(address: str) -> bool:
    ip = ipaddress.ip_address(address)
    ip = getattr(ip, "ipv4_mapped", None) or ip
    return ip.is_global and not (ip.is_multicast or ip.is_reserved)


async def permitted_address(url: str, settings: ServingSettings) -> str:
    """The IP address to post to. Using this very one stops a name from changing after the check."""
    try:
        target = httpx.URL(url)
        if target.scheme not in ("http", "https") or not target.host:
            raise InvalidParamsError("A webhook must be an http or https address.")
        found = await asyncio.get_running_loop().getaddrinfo(
            target.raw_host.decode(), None, type=socket.SOCK_STREAM
        )
    except (httpx.InvalidURL, OSError, UnicodeError):
        raise InvalidParamsError("The webhook's host cannot be found.") from None
    addresses = sorted((str(entry[4][0]) for entry in found), key=lambda each: ":" in each)
    if target.host not in settings.allowed_push_hosts and not all(map(_is_public, addresses)):
        raise InvalidParamsError(
            "A webhook at a private address is refused unless TRIPWRIGHT_PUSH_HOSTS lists its host."
        )
    return addresses[0]


async def notify(task: Task, stored: dict[str, Any], settings: ServingSettings) -> None:
    config = config_of(stored)
    if stored["version"] == "0.3":
        body = to_compat_task(task).model_dump(mode="json", by_alias=True, exclude_none=True)
    else:
        body = MessageToDict(StreamResponse(task=task))
    try:
        await _post(config, body, settings)
    except UNDELIVERED:
        log.warning("A webhook of task %s could not be reached", task.id)


@stamina.retry(
    on=UNDELIVERED, attempts=3, timeout=None, wait_initial=1, wait_exp_base=4, wait_jitter=0
)
async def _post(
    config: TaskPushNotificationConfig, body: dict[str, Any], settings: ServingSettings
) -> None:
    url = httpx.URL(config.url)
    headers = {"Host": url.netloc.decode()}
    if config.token:
        headers["X-A2A-Notification-Token"] = config.token
    if credentials := config.authentication.credentials:
        headers["Authorization"] = f"{config.authentication.scheme} {credentials}"
    async with (
        asyncio.timeout(TIMEOUT_SECONDS),
        HttpClient(trust_env=False) as client,
        client.stream(
            "POST",
            url.copy_with(host=await permitted_address(config.url, settings)),
            json=body,
            headers=headers,
            extensions={"sni_hostname": url.host},
        ) as response,
    ):
        if response.status_code >= 500 or response.status_code == 429:
            response.raise_for_status()
