"""The project's Compose files, run under a name and ports of their own, and always taken down."""

import atexit
import json
import os
import subprocess
import uuid
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from ipaddress import IPv4Address
from pathlib import Path
from typing import Any

from tests.agents import free_port, wait_until
from tripwright.roster import TEAM

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
# Made by .ci/stand-in-images, where no image can be pulled.
STAND_INS = {
    "TRIPWRIGHT_BASE_IMAGE": "tripwright-stand-in-python",
    "TRIPWRIGHT_POSTGRES_IMAGE": "tripwright-stand-in-postgres",
    "TRIPWRIGHT_PROXY_IMAGE": "tripwright-stand-in-haproxy",
}
# A name that no image has yet, so the first `up` builds today's source and the others reuse it.
IMAGE = f"tripwright-test:{uuid.uuid4().hex[:8]}"


class DockerError(Exception):
    pass


def docker(*arguments: str, env: Mapping[str, str] | None = None, seconds: float = 120) -> str:
    done = subprocess.run(
        ["docker", *arguments],
        env=env,
        cwd=ROOT,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=seconds,
    )
    if done.returncode:
        raise DockerError(f"docker {' '.join(arguments)}\n{done.stdout[-3000:]}{done.stderr}")
    return done.stdout


def succeeds(*arguments: str) -> bool:
    try:
        docker(*arguments)
    except (DockerError, FileNotFoundError):
        return False
    return True


@atexit.register
def _keep_layers() -> None:
    """The last image built stays, under one name, so that the next build finds its layers."""
    if succeeds("tag", IMAGE, "tripwright-test:latest"):
        succeeds("rmi", IMAGE)


def service_of(agent: str) -> str:
    return agent.replace("_", "-")


@dataclass(frozen=True)
class Container:
    name: str
    service: str
    network: str
    replicas: int

    def inspect(self) -> dict[str, Any]:
        return json.loads(docker("inspect", self.name))[0]

    def run(self, *command: str) -> str:
        return docker("exec", self.name, *command)

    def url(self, port: int) -> str:
        return f"http://{docker('port', self.name, str(port)).strip()}"

    def address(self) -> IPv4Address:
        return IPv4Address(self.inspect()["NetworkSettings"]["Networks"][self.network]["IPAddress"])

    def log(self) -> str:
        command = ["docker", "logs", self.name]
        return subprocess.check_output(command, stderr=subprocess.STDOUT, text=True, timeout=60)

    def wait_until_serving(self) -> None:
        """Runs its health check now, since Docker's verdict lags by some seconds."""
        kind, *check = self.inspect()["Config"]["Healthcheck"]["Test"]
        command = ["sh", "-c", *check] if kind == "CMD-SHELL" else check
        wait_until(lambda: succeeds("exec", self.name, *command))

    @contextmanager
    def killed(self) -> Iterator[None]:
        docker("kill", self.name)
        try:
            yield
        finally:
            docker("start", self.name)

    @contextmanager
    def paused(self) -> Iterator[None]:
        docker("pause", self.name)
        try:
            yield
        finally:
            docker("unpause", self.name)

    @contextmanager
    def cut_off(self) -> Iterator[None]:
        docker("network", "disconnect", self.network, self.name)
        try:
            yield
        finally:
            docker("network", "connect", "--alias", self.service, self.network, self.name)


class Stack:
    def __init__(self, *, scaled: bool = False, **settings: str) -> None:
        self.name = f"tripwright-test-{uuid.uuid4().hex[:8]}"
        first = free_port(len(TEAM))
        ports = {agent: first + index for index, agent in enumerate(TEAM)}
        self.urls = {agent: f"http://127.0.0.1:{port}" for agent, port in ports.items()}
        self.url = self.urls["orchestrator"]
        self._files = [ROOT / "docker-compose.yml", HERE / "sealed.yml"]
        if scaled:
            self._files += [ROOT / "docker-compose.scale.yml", HERE / "sealed.scale.yml"]
        not_inherited = ("TRIPWRIGHT_", "GOOGLE_", "GEMINI_", "OTEL_", "COMPOSE_")
        self.env = {
            **{name: os.environ[name] for name in os.environ if not name.startswith(not_inherited)},
            **{name: tag for name, tag in STAND_INS.items() if succeeds("image", "inspect", tag)},
            **{f"TRIPWRIGHT_{agent.upper()}_PORT": str(port) for agent, port in ports.items()},
            "TRIPWRIGHT_IMAGE": IMAGE,
            "TRIPWRIGHT_OFFLINE": "1",
            **settings,
        }

    def compose(self, *arguments: str) -> str:
        options = [f"--project-name={self.name}", f"--env-file={os.devnull}"]
        options += [f"--file={path}" for path in self._files]
        return docker("compose", *options, *arguments, env=self.env, seconds=900)

    def up(self) -> None:
        try:
            self.compose("up", "--wait", "--wait-timeout=180")
        except DockerError as error:
            error.add_note(self.compose("logs", "--tail=20"))
            raise

    def containers(self, *services: str) -> list[Container]:
        listed = self.compose("ps", "--all", "--format={{.Name}} {{.Service}}", *services)
        rows = sorted(line.split() for line in listed.splitlines())
        counts, network = Counter(service for _, service in rows), f"{self.name}_default"
        return [Container(name, service, network, counts[service]) for name, service in rows]

    def container(self, service: str) -> Container:
        [only] = self.containers(service)
        return only

    @contextmanager
    def changed(self, **settings: str) -> Iterator[None]:
        before, self.env = self.env, self.env | settings
        try:
            self.up()
            yield
        finally:
            self.env = before
            self.up()

    @contextmanager
    def running(self) -> Iterator["Stack"]:
        try:
            self.up()
            yield self
        finally:
            self.compose("down", "--volumes", "--timeout=0")
