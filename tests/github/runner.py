"""Runs the steps of action/action.yml as GitHub's runner does, with stand-ins for `uses`."""

import os
import re
import subprocess
import sys
from pathlib import Path

import yaml

from tests.github.conftest import Step, read_outputs
from tests.github.hub import TOKEN

FOLDER = Path(__file__).resolve().parents[2] / "action"
ACTION = yaml.safe_load((FOLDER / "action.yml").read_text())


class Runner:
    def __init__(self, repo, **inputs):
        self.repo, self.uploaded = repo, {}
        self.values = {"runner.temp": str(repo.temp), "github.token": TOKEN}
        assert inputs.keys() <= ACTION["inputs"].keys()
        for name, described in ACTION["inputs"].items():
            self.values[f"inputs.{name}"] = inputs.get(
                name, self.fill(described.get("default", ""))
            )

    def value(self, expression):
        if " && " in expression:
            return all(map(self.value, expression.split(" && ")))
        if compared := re.fullmatch(r"(\S+) (==|!=) '(.*)'", expression):
            return (self.value(compared[1]) == compared[3]) == (compared[2] == "==")
        if expression.startswith("steps."):
            return self.values.get(expression, "")
        return expression == "always()" or self.values[expression]

    def fill(self, text):
        def shown(found):
            value = self.value(found[1])
            return str(value).lower() if isinstance(value, bool) else value

        return re.sub(r"\$\{\{ (.*?) \}\}", shown, str(text))

    def run(self, skip=()):
        code, log = 0, ""
        for step in ACTION["runs"]["steps"]:
            condition = step.get("if")
            if (code and "always()" not in (condition or "")) or step.get("id") in skip:
                continue
            if condition and not self.value(condition):
                continue
            if "uses" in step:
                name = re.sub(r"\W", "_", step["uses"].removeprefix("actions/").partition("@")[0])
                outputs = getattr(self, name)({k: self.fill(v) for k, v in step["with"].items()})
            else:
                done, outputs = self._shell(step)
                log += done.stdout
                assert not (done.returncode and step.get("continue-on-error")), done.stdout
                code = code or done.returncode
            for name, value in (outputs or {}).items():
                self.values[f"steps.{step['id']}.outputs.{name}"] = value
        outputs = {name: self.fill(each["value"]) for name, each in ACTION["outputs"].items()}
        summary = Path(os.environ["GITHUB_STEP_SUMMARY"])
        return Step(code, outputs, summary.read_text() if summary.exists() else "", log)

    def _shell(self, step):
        output = Path(os.environ["GITHUB_OUTPUT"])
        output.write_text("")
        variables = {name: self.fill(value) for name, value in step["env"].items()}
        done = subprocess.run(
            ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", self.fill(step["run"])],
            cwd=self.fill(step.get("working-directory", self.repo.workspace)),
            env=os.environ | variables | {"GITHUB_ACTION_PATH": str(FOLDER)},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        return done, read_outputs(output)

    def setup_python(self, given):
        return {"python-path": sys.executable}

    def upload_artifact(self, given):
        self.uploaded[given["name"]] = self._files(given["path"])

    def cache_save(self, given):
        cache = {"key": given["key"], "ref": os.environ["GITHUB_REF"], "path": given["path"]}
        self.repo.hub.caches.append({**cache, "files": self._files(given["path"])})

    def cache_restore(self, given):
        for ref in os.environ["GITHUB_REF"], "refs/heads/main":
            for cache in reversed(self.repo.hub.caches):
                same = (cache["ref"], cache["path"]) == (ref, given["path"])
                if same and cache["key"].startswith((given["key"], given["restore-keys"])):
                    for file, content in cache["files"].items():
                        file.parent.mkdir(parents=True, exist_ok=True)
                        file.write_bytes(content)
                    return

    def _files(self, patterns):
        found = [each for line in patterns.splitlines() for each in Path("/").glob(line[1:])]
        files = [file for each in found for file in (each, *each.rglob("*")) if file.is_file()]
        return {file: file.read_bytes() for file in files}
