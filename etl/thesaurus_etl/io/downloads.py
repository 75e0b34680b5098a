"""The two places that resources come from: NLTK's data server and a conda channel."""

import asyncio
import hashlib
from concurrent.futures import Future, ThreadPoolExecutor
from http.client import HTTPException
from pathlib import Path, PurePosixPath
from zipfile import ZipFile

from rattler import Client, Gateway, RepoDataRecord
from rattler.exceptions import GatewayError
from rattler.package_streaming import PackageArchive, download_to_writer
from tqdm.utils import CallbackIOWrapper

from thesaurus_etl.progress import bar


class DownloadError(Exception):
    """Why one place could not supply a resource, in a line."""

    def __init__(self, cause: object) -> None:
        super().__init__(" ".join(str(cause).split()))


def from_nltk(index: str | None, corpus: str, scratch: Path) -> Path:
    from nltk.downloader import Downloader, ErrorMessage, ProgressMessage

    with bar(f"Downloading {corpus}", 100) as progress:
        try:
            for message in Downloader(index, str(scratch)).incr_download(corpus):
                if isinstance(message, ErrorMessage):
                    raise DownloadError(message.message)
                if isinstance(message, ProgressMessage):
                    progress.update(int(message.progress) - progress.n)
        except (SyntaxError, HTTPException) as error:  # A proxy's page in place of the index.
            raise DownloadError(f"unreadable index, {error}") from None
    # NLTK leaves some corpora zipped.
    with ZipFile(scratch / "corpora" / f"{corpus}.zip") as archive:
        archive.extractall(scratch)
    return scratch / corpus


def from_conda(channel: str, spec: str, folders: dict[str, Path], scratch: Path) -> None:
    """Copies folders of a package, named by their paths in it, to the given places."""

    interrupted: Future[None] = Future()

    async def copy() -> None:
        record = await _find(channel, spec, scratch)
        await _extract(await _save(record, scratch), folders)

    async def copy_until_interrupted() -> None:
        task = asyncio.create_task(copy())
        asyncio.wrap_future(interrupted).add_done_callback(lambda _: task.cancel())
        await task

    # A thread of its own, because a notebook's thread already runs an event loop.
    with ThreadPoolExecutor(1) as thread:
        try:
            thread.submit(asyncio.run, copy_until_interrupted()).result()
        finally:
            interrupted.cancel()


async def _find(channel: str, spec: str, scratch: Path) -> RepoDataRecord:
    try:
        # Data is the same on every platform, but was not packaged for them all.
        found = await Gateway(scratch / "repodata").query(
            [channel], ["linux-64", "noarch"], [spec], recursive=False
        )
    except GatewayError as error:
        raise DownloadError(error) from None
    if records := [record for platform in found for record in platform]:
        return max(records, key=lambda record: record.build_number)
    raise DownloadError(f"the channel has no {spec}")


async def _save(record: RepoDataRecord, scratch: Path) -> Path:
    path = scratch / record.file_name
    with path.open("w+b") as file, bar(f"Downloading {path.name}", record.size, "B") as progress:
        try:
            metered = CallbackIOWrapper(progress.update, file, "write")
            await download_to_writer(Client.default_client(), record.url, metered)
        except (OSError, RuntimeError) as error:
            raise DownloadError(error) from None
        file.seek(0)
        if hashlib.file_digest(file, "sha256").digest() != record.sha256:
            raise DownloadError(f"{path.name} does not match its checksum")
    return path


async def _extract(package: Path, folders: dict[str, Path]) -> None:
    archive = await PackageArchive.from_path(package)
    paths = [PurePosixPath(entry.relative_path) for entry in (await archive.paths_json()).paths]
    wanted = {
        str(path): destination / path.relative_to(folder)
        for folder, destination in folders.items()
        for path in paths
        if str(path).startswith(f"{folder}/") and ".." not in path.parts
    }
    with bar(f"Unpacking {package.name}", len(paths)) as progress:
        async for entry in archive.stream():
            progress.update()
            if target := wanted.pop(entry.name, None):
                target.parent.mkdir(parents=True, exist_ok=True)
                target.write_bytes(await entry.read())
            if not wanted:
                break
    if wanted or not all(destination.is_dir() for destination in folders.values()):
        raise DownloadError(f"{package.name} lacks files that we need")
