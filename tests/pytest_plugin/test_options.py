import json
import subprocess
import sys

import pytest

USAGE = pytest.ExitCode.USAGE_ERROR


def test_settings_start_in_the_rootdir_and_flags_where_pytest_is_called(
    run, project, pytester, monkeypatch
):
    project.check("biased", out=project.path / "earlier", full=True)
    project.policy().rename(project.path / "release.yaml")
    pytester.makeini(
        "[pytest]\npolgate_policy = release.yaml\npolgate_candidate = fair\n"
        "polgate_baseline = recorded:earlier\npolgate_out = reports\npolgate_full = true"
    )
    inner = pytester.mkdir("inner")
    (inner / "test_away.py").write_text("import os\ndef test_away(): os.chdir('/')")
    monkeypatch.chdir(inner)
    assert run("--polgate").ret == 0
    report = json.loads((project.path / "reports/report.json").read_text())
    assert report["conditions"]["full"] and report["baseline"]["kind"] == "recorded"

    flags = ["--polgate-policy=../release.yaml", "--polgate-out=here"]
    assert run.gate("recorded:../earlier", *flags).ret == 1
    assert json.loads((inner / "here/report.json").read_text())["verdict"] == "fail"


@pytest.mark.parametrize(
    ("candidate", "message"),
    [("vllm:./model", "*polgate: *inner/model*"), ("model", "*write ./model*")],
)
def test_a_flag_never_gates_the_rootdirs_folder_of_the_same_name(
    run, pytester, monkeypatch, candidate, message
):
    pytester.makeini("[pytest]")
    for folder in "model", "inner/model":
        (pytester.path / folder).mkdir(parents=True)
    monkeypatch.chdir(pytester.path / "inner")
    result = run.gate(candidate)
    assert result.ret == USAGE
    pytest.LineMatcher(result.outlines + result.errlines).fnmatch_lines([message])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--polgate"], "*no model to gate*"),
        (["--polgate-candidate=fair"], "*Add --polgate."),
        (["--polgate", "--polgate-candidate=", "-o", "polgate_candidate=fair"], "*is empty*"),
        (
            ["--polgate", "--polgate-candidate=fair", "--polgate-policy=no.yaml"],
            "*no file*no.yaml*",
        ),
    ],
)
def test_bad_options_are_usage_errors(run, server, arguments, message):
    result = run(*arguments)
    assert (result.ret, server.calls) == (USAGE, [])
    result.stderr.fnmatch_lines([message])


@pytest.mark.parametrize(
    ("argument", "stays"),
    [("--polgate-policy=no.yaml", False), ("-knothing", False), ("--collect-only", True)],
)
def test_a_run_that_comes_to_no_check_shows_no_earlier_verdict(run, pytester, argument, stays):
    earlier = pytester.mkdir("reports") / "junit.xml"
    earlier.write_text("<testsuites/>")
    run.gate("fair", "--polgate-out=reports", argument)
    assert earlier.exists() == stays


def test_a_missing_checkpoint_is_a_usage_error_without_a_traceback(run):
    result = run.gate("./absent")
    assert result.ret == USAGE
    result.stdout.fnmatch_lines(["*No model at*absent*"])
    assert "Traceback" not in result.stdout.str()


def test_without_the_flag_the_installed_plugin_imports_nothing_heavy(tmp_path):
    (tmp_path / "test_light.py").write_text(
        "import sys\n"
        "def test_light():\n"
        "    ours = {name for name in sys.modules if name.startswith('polgate')}\n"
        "    assert ours == {'polgate', 'polgate.errors', 'polgate.pytest_plugin'}\n"
        "    assert not {'pydantic', 'yaml', 'numpy', 'rich'} & sys.modules.keys()\n"
    )
    command = [sys.executable, "-m", "pytest", "--disable-plugin-autoload", "-p", "polgate"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
