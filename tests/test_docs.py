"""Runs the commands of the README and of each page, in a folder with the files that they name."""

import csv
import gzip
import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
from pathlib import Path
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

import pandas
import pytest

ROOT = Path(__file__).parents[1]
# These install Plainly or need another program's server. The papers' need the data folder.
OTHER_PROGRAMS = ("cargo", "pip", "cd", "caddy", "docker", "pg_dump", "tests/")
PAGES = [ROOT / "README.md", *(page for page in sorted(ROOT.glob("docs/*.md")) if page.stem != "papers")]
ARPA = b"\\data\\\nngram 1=2\n\\1-grams:\n-1\t</s>\n-1\tthe\n\\end\\\n"


def commands(page):
    text = page.read_text().replace("cargo run --release --", "plainly")
    lines = "".join(re.findall(r"```sh\n(.*?)```", text, re.DOTALL)).splitlines()
    return [line for line in lines if not line.startswith(OTHER_PROGRAMS)]


def write_files(folder):
    leaflet = ROOT / "examples/leaflet.docx"
    shutil.copytree(ROOT / "examples", folder / "examples")
    for name in ("leaflet", "letter", "old", "new"):
        shutil.copy(leaflet, folder / f"{name}.docx")
    with open(ROOT / "crates/study/samples/en/texts.csv", encoding="utf-8") as file:
        samples = [row["text"] for row in csv.DictReader(file)]
    texts = [part for text in samples for part in (text[: len(text) // 2], text[len(text) // 2 :])]
    table = pandas.DataFrame({"id": range(24), "text": texts, "grade": [own.count("tion") for own in texts]})
    table.to_parquet(folder / "corpus.parquet")
    pandas.DataFrame({"term": ["care pathway"], "plain": ["care plan"]}).to_excel(folder / "our-terms.xlsx")
    pairs = [f"{a % 3},{a},{b},{'LME' if a < b else 'RSE'}" for a in range(24) for b in range(24) if a != b]
    scores = [f"{judge},1,{text},{text * 3 + judge}" for judge in range(3) for text in range(24)]
    files = {
        "note.txt": texts[0],
        "docs/page.md": "Call us if you feel ill.",
        "words.csv": "word,sentence\ncommence,We commence in May.",
        "experts.csv": "\n".join(["judge,batch,id,score", *scores]),
        "tokenised.conllu": "1\tGo" + "\t_" * 8 + "\n2\thome" + "\t_" * 8,
        "2026AA/META/MRCONSO.RRF": "C1|ENG|P|L1|PF|S1|Y|A1||||MSH|MH|D1|Head pain|0|N||",
        "2026AA/META/MRSTY.RRF": "C1|T184|A2|Sign or Symptom|AT1||",
        **dict.fromkeys(["texts.csv", "more.csv"], table.to_csv(index=False)),
        **dict.fromkeys(["judgments.csv", "crowd.csv"], "\n".join(["judge,left,right,outcome", *pairs])),
        **{f"{name}/{at}.txt": texts[at] for name in ("letters", "easy", "hard") for at in range(3)},
    }
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content, encoding="utf-8")
    (folder / "model.arpa.gz").write_bytes(gzip.compress(ARPA))


def take_part(link):
    browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())
    reply = {"step": 0, "html": browser.open(link).read().decode()}
    while "<form" in reply["html"]:
        fields = {"consent": "yes", "choice": str(reply["step"] % 5)}
        body = json.dumps({"version": 1, "step": reply["step"], "fields": fields}).encode()
        reply = json.load(browser.open(Request(link, body, {"content-type": "application/json"})))


class Shell:
    def __init__(self, folder):
        self.folder, self.server, self.printed = folder, None, ""
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        # The package's command, which has the deep models.
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        self.settings = os.environ | {"PATH": path, "PLAINLY_DATA_DIR": str(folder / "data"), "no_proxy": "*"}

    def start(self, line):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        return subprocess.Popen(["bash", "-c", line], cwd=self.folder, env=self.settings, text=True, **pipes)

    def stop(self):
        if self.server:
            self.server.send_signal(signal.SIGINT)
            self.server.communicate(timeout=30)
        self.server = None

    def serve(self, line):
        self.stop()
        self.server = self.start(f"exec {line.split('#')[0].replace('--open', '')} --port {self.port}")
        assert "http" in self.server.stdout.readline(), line
        if "--study" in line and "--public-url" not in line:
            for _ in range(5):
                take_part(f"http://127.0.0.1:{self.port}/s/pilot")

    def run(self, line):
        if line.startswith("plainly serve"):
            return self.serve(line)
        line = line.replace("curl localhost:8080", f"curl --fail-with-body localhost:{self.port}")
        if "--revoke ID" in line:
            line = line.replace("ID", self.printed.split("\t")[1])
        job = self.start(line.replace("~/", "./"))
        self.printed = job.communicate("1\n", timeout=300)[0]
        assert job.returncode == 0, f"{line}\n{self.printed}"
        if line.startswith("plainly study new"):
            study = self.folder / "pilot/study.toml"
            study.write_text(study.read_text().replace("delay_seconds = 4", "delay_seconds = 0"))


@pytest.mark.parametrize("page", [page for page in PAGES if commands(page)], ids=lambda page: page.stem)
def test_its_commands_run(page, tmp_path):
    write_files(tmp_path)
    shell = Shell(tmp_path)
    before = {
        "check": "git init -q && git add docs && git -c user.name=a -c user.email=a@example.org commit -qm a"
        " && git update-ref refs/remotes/origin/main HEAD",
        "hosting": "plainly study new pilot --template crowd",
        "installing": "mkdir -p .local/share/{bash-completion/completions,man/man1}",
    }
    try:
        for line in [before.get(page.stem, "true"), *commands(page)]:
            shell.run(line)
    finally:
        shell.stop()


@pytest.mark.parametrize("page", [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")], ids=lambda page: page.stem)
def test_its_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        other = page.parent / target if target else page
        assert other.exists(), target
        headings = re.findall(r"^#+ (.*)", other.read_text(), re.MULTILINE) if anchor else [""]
        assert anchor in [re.sub(r"[^\w-]", "", own.lower().replace(" ", "-")) for own in headings], anchor


def test_the_example_settings_are_sound(tmp_path):
    settings = (ROOT / "docs/check.md").read_text().split("```toml\n")[1].split("```")[0]
    (tmp_path / "plainly.toml").write_text(settings)
    Shell(tmp_path).run("echo 'Call us if you feel ill.' | plainly check")
