import random
import shutil
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
import requests

from isla_voice.faults import Fault
from isla_voice.storage.models import ModelStore
from isla_voice.storage.models.catalogue import read_catalogue
from tests.support.model_host import model_host, zipped

VOICE = "en_GB-parrot-low"
VOSK = "vosk-model-small-en-parrot"
WEIGHTS = random.Random(1).randbytes(1024 * 1024)
EIGHTH = len(WEIGHTS) // 8


@pytest.fixture
def host():
    with model_host() as host:
        yield host


def store_of(listing, folder, timeout=10):
    store = ModelStore([folder], {listing.name: listing})
    store.get = partial(store.get, timeout=timeout, pauses=(0, 0))
    return store


@pytest.fixture
def store(host, tmp_path):
    return store_of(host.offer(VOICE, "piper", {f"{VOICE}.onnx": WEIGHTS}), tmp_path)


def get(store, name=VOICE):
    store.get(name, lambda share: None)
    return store.path(name)


def test_files_from_the_sources_own_folders_are_installed_side_by_side(host, tmp_path):
    files = {"voices/low.bin": b"low", "onnx/model.onnx": WEIGHTS}
    get(store_of(host.offer("kokoro", "kokoro", files), tmp_path), "kokoro")
    assert (tmp_path / "kokoro" / "low.bin").read_bytes() == b"low"
    assert (tmp_path / "kokoro" / "model.onnx").read_bytes() == WEIGHTS


@pytest.mark.parametrize("name", [n for n, it in read_catalogue().items() if it.kind != "whisper"])
def test_each_shipped_listing_installs_as_a_model_of_its_kind(host, tmp_path, name):
    shipped = read_catalogue()[name]
    body = zipped({f"{name}/am/final.mdl": b"model"}) if shipped.kind == "vosk" else b"model"
    listing = host.offer(name, shipped.kind, {file.path: body for file in shipped.files})
    get(store := store_of(listing, tmp_path / "never" / "made"), name)
    assert [model.name for model in store.find(shipped.kind, shipped.language or "en")] == [name]


def fault_of(store, name=VOICE):
    with pytest.raises(Fault) as raised:
        get(store, name)
    assert not (store.folders[0] / name).exists()
    return raised.value.line


def test_progress_rises_to_the_whole_across_files(host, tmp_path):
    files = {f"{VOICE}.onnx.json": b"{}", f"{VOICE}.onnx": WEIGHTS}
    store = store_of(host.offer(VOICE, "piper", files), tmp_path)
    shares = []
    store.get(VOICE, shares.append)
    assert shares == sorted(shares)
    assert shares[-1] == 1


def test_nothing_is_installed_until_all_of_it_is(store):
    seen = set()
    store.get(VOICE, lambda share: seen.add(store.path(VOICE)))
    assert seen == {None}
    assert store.path(VOICE).read_bytes() == WEIGHTS


def test_a_cut_download_carries_on_for_as_long_as_it_gets_further(host, store):
    host.mishaps = ["cut"] * 5
    assert get(store).read_bytes() == WEIGHTS
    assert host.starts == [EIGHTH * cuts for cuts in range(6)]


def test_a_download_that_failed_resumes_on_a_later_run(host, store):
    host.mishaps = ["cut", "busy", "busy"]
    assert fault_of(store) == "download_busy"
    assert get(store).read_bytes() == WEIGHTS
    assert host.starts[-1] == EIGHTH


@pytest.mark.parametrize("mishap", ["busy", "rationed"])
@pytest.mark.parametrize(
    ("asked", "waited"), [("7", 7), ("soon", 0), ("Wed, 21 Oct 2015 07:28:00 GMT", 0)]
)
def test_a_busy_server_gets_the_pause_it_asks_for(host, store, monkeypatch, mishap, asked, waited):
    pauses = []
    monkeypatch.setattr("time.sleep", pauses.append)
    host.mishaps, host.retry_after = [mishap], asked
    assert get(store).read_bytes() == WEIGHTS
    assert pauses == [waited]


@pytest.mark.parametrize("asked", ["3600", "Fri, 01 Jan 2100 00:00:00 GMT"])
def test_a_long_pause_is_left_to_the_player(host, store, asked):
    host.mishaps, host.retry_after = ["rationed"], asked
    assert fault_of(store) == "download_busy"
    assert host.starts == [0]


def test_a_certificate_is_trusted_only_if_the_system_trusts_it(tmp_path, monkeypatch):
    pem = tmp_path / "school.pem"
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=school"
    files = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", pem, "-out", pem]
    subprocess.run(["openssl", *request.split(), *files], check=True, capture_output=True)
    for name in ("REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE"):
        monkeypatch.delenv(name, raising=False)
    with model_host(pem) as host:
        store = store_of(host.offer(VOICE, "piper", {f"{VOICE}.onnx": WEIGHTS}), tmp_path)
        assert fault_of(store) == "download_untrusted"
        monkeypatch.setenv("SSL_CERT_FILE", str(pem))  # Where OpenSSL finds the system's.
        assert get(store).read_bytes() == WEIGHTS


@pytest.fixture
def proxy(monkeypatch):
    """A socket that does not listen yet, and a way to name it as the proxy."""
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    with socket.socket() as server:
        server.bind(("127.0.0.1", 0))
        server.settimeout(10)
        address = f"127.0.0.1:{server.getsockname()[1]}"
        yield server, lambda scheme: monkeypatch.setenv("http_proxy", f"{scheme}://{address}")


@pytest.mark.parametrize("scheme", ["http", "socks5h", "socks"])
def test_a_proxy_that_fails_is_named(store, proxy, scheme):
    _, use = proxy
    use(scheme)
    assert fault_of(store) == "download_proxy_failed"


def test_a_socks_proxy_is_used(host, store, proxy):
    server, use = proxy

    def relay():
        client, address = server.accept()
        for answer in (b"\5\0", b"\5\0\0\1" + bytes(6)):  # No password; connected.
            client.recv(100)
            client.sendall(answer)
        with client:
            host.finish_request(client, address)

    server.listen()
    use("socks5")
    with ThreadPoolExecutor() as aside:
        relayed = aside.submit(relay)
        assert get(store).read_bytes() == WEIGHTS
        relayed.result()


def test_a_server_that_cannot_resume_starts_again(host, store):
    host.mishaps = ["cut", "from_the_top"]
    assert get(store).read_bytes() == WEIGHTS


def test_a_bad_part_from_an_earlier_run_is_fetched_again(host, store, tmp_path):
    host.mishaps = ["cut", "gone"]
    fault_of(store)
    (part,) = tmp_path.rglob("*.onnx")
    part.write_bytes(bytes(EIGHTH))
    assert get(store).read_bytes() == WEIGHTS


def test_a_silent_server_times_out(host, store, tmp_path):
    host.mishaps = ["stall"] * 3
    with pytest.raises(Fault, match="download_failed") as raised:
        get(store_of(store.catalogue[VOICE], tmp_path, timeout=0.05))
    assert isinstance(raised.value.__cause__, requests.Timeout)
    assert not (store.folders[0] / VOICE).exists()


@pytest.mark.parametrize(
    ("mishap", "line"),
    [
        ("altered", "download_corrupt"),
        ("swollen", "download_corrupt"),
        ("sign_in_page", "download_was_page"),
        ("gone", "download_refused"),
    ],
)
def test_a_wrong_answer_is_named_and_spoils_nothing(host, store, mishap, line):
    host.mishaps = [mishap]
    assert fault_of(store) == line
    assert get(store).read_bytes() == WEIGHTS
    assert host.starts == [0, 0]


def test_a_full_disk_is_named(host, store, tmp_path):
    host.mishaps = ["cut", "gone"]
    fault_of(store)
    (part,) = tmp_path.rglob("*.onnx")
    part.unlink()
    part.symlink_to("/dev/full")
    assert fault_of(store) == "models_disk_full"


def test_a_folder_that_cannot_be_made_is_named(store, tmp_path):
    (tmp_path / "file").touch()
    blocked = store_of(store.catalogue[VOICE], tmp_path / "file" / "models")
    assert fault_of(blocked) == "models_unwritable"


def test_two_games_at_once_download_once(host, store):
    with ThreadPoolExecutor() as games:
        assert len(set(games.map(get, [store, store]))) == 1
    assert host.starts == [0]


def test_a_model_damaged_on_its_way_to_another_box_is_noticed_and_repaired(store, tmp_path):
    carried = shutil.copytree(get(store).parent, tmp_path / "box" / VOICE)
    box = store_of(store.catalogue[VOICE], carried.parent)
    assert not box.is_damaged(VOICE)
    box.path(VOICE).write_bytes(WEIGHTS[:-1])
    assert box.is_damaged(VOICE)
    assert get(box).read_bytes() == WEIGHTS


def test_only_the_converted_model_is_kept(host, tmp_path):
    def convert(source, target):
        target.mkdir()
        (target / "model.bin").write_bytes((source / "weights").read_bytes()[:4])

    store = store_of(host.offer("whisper-wee", "whisper", {"weights": WEIGHTS}), tmp_path)
    store.get("whisper-wee", lambda share: None, convert)
    assert (store.path("whisper-wee") / "model.bin").read_bytes() == WEIGHTS[:4]
    assert not list(tmp_path.rglob("weights"))


def vosk_store(host, folder, archive):
    return store_of(host.offer(VOSK, "vosk", {f"{VOSK}.zip": archive}), folder)


def test_a_zip_is_unpacked_without_its_outer_folder(host, tmp_path):
    store = vosk_store(host, tmp_path, zipped({f"{VOSK}/am/final.mdl": b"model"}))
    assert get(store, VOSK) == tmp_path / VOSK


def test_a_zip_that_was_carried_in_is_used_instead_of_the_network(host, tmp_path):
    archive = zipped({f"{VOSK}/am/final.mdl": b"model"})
    (tmp_path / f"{VOSK}.zip").write_bytes(archive)
    assert get(vosk_store(host, tmp_path, archive), VOSK) == tmp_path / VOSK
    assert not host.starts


@pytest.mark.parametrize("name", ["../out", "a/../../out", "..\\out", "C:out", "{folder}/out"])
def test_a_zip_that_escapes_is_refused(host, tmp_path, name):
    store = vosk_store(host, tmp_path / "models", zipped({name.format(folder=tmp_path): b"x"}))
    assert fault_of(store, VOSK) == "archive_unsafe"
    assert not list(tmp_path.rglob("*out"))


@pytest.mark.parametrize(
    "files", [{"zeros": bytes(5_000_000)}, {str(number): b"" for number in range(1001)}]
)
def test_a_zip_that_swells_is_refused(host, tmp_path, files):
    assert fault_of(vosk_store(host, tmp_path, zipped(files)), VOSK) == "archive_unsafe"


def test_half_a_zip_is_named(host, tmp_path):
    store = vosk_store(host, tmp_path, zipped({"am/final.mdl": WEIGHTS})[:EIGHTH])
    assert fault_of(store, VOSK) == "archive_damaged"
