import csv
import re
import shutil
import zipfile

from polgate.governance import tracking
from polgate.governance.store.runs import RECORD
from tests.governance.fixtures import HELPFULNESS, new_key


def test_any_change_to_a_bundle_is_named(team):
    middle = [team.check(name) for name in ("fair", "biased", "fair")][1].record.digest
    team.expect(0, "3 records", "export", "--out=audit.zip")
    team.expect(2, "already there", "export", "--out=audit.zip")
    team.expect(1, "signer is unknown", "verify", "audit.zip", "--key", new_key(team.path)[1])
    folder = team.path / "unpacked"
    shutil.unpack_archive("audit.zip", folder)
    team.expect(0, "Intact", "verify", folder)
    for name in ("records.csv", "model-card.md", f"records/{middle}/evidence.jsonl"):
        with (folder / name).open("a") as file:
            file.write("\n")
        team.expect(1, f"{name} was changed", "verify", folder)
    shutil.rmtree(folder / "records" / middle)
    team.expect(1, f"Record {middle[:12]} is missing", "verify", folder)
    with zipfile.ZipFile("audit.zip", "a") as archive:
        archive.writestr("approval.txt", "Approved")
    team.expect(1, "approval.txt was added", "verify", "audit.zip")
    (team.path / "cut.zip").write_bytes((team.path / "audit.zip").read_bytes()[:5000])
    team.expect(1, "cannot be unpacked", "verify", "cut.zip")


def test_a_bundle_of_an_altered_store_says_so_for_good(team):
    team.store.set_tag(team.check("biased").record.run_id, "polgate.verdict", "pass")
    team.expect(1, "polgate.verdict was changed", "export")
    team.expect(1, "At export: Run", "verify", "polgate-audit.zip")


def test_a_bundle_says_that_it_lacks_a_record_which_mlflow_refuses(team, relay):
    team.check("fair")
    relay.up = False
    failed = team.check("biased").record.digest
    relay.up = True
    begun = team.store.create_run(tracking.experiment_id(team.name), tags={RECORD: failed})
    team.store.log_param(begun.info.run_id, "candidate", "a param cannot be changed")
    team.expect(1, f"Record {failed[:12]} still waits", "export")
    team.expect(1, f"At export: Record {failed[:12]} still waits", "verify", "polgate-audit.zip")


def test_a_bundle_for_one_model_holds_only_links_to_the_others(team):
    team.check("biased")
    team.check(team.checkpoint("b"))
    team.expect(0, "2 records, 1 with reports and evidence", "export", "./b")
    team.expect(0, "whose records say: pass", "verify", "polgate-audit.zip", "--model=./b")
    other = team.checkpoint("c")
    team.expect(1, "No record here", "verify", "polgate-audit.zip", "--model", other)


def test_text_stays_text_in_the_spreadsheet_and_the_model_card(team, monkeypatch):
    monkeypatch.setenv("GITHUB_ACTOR", "@SUM(A1)")
    waiver = {
        "gate": HELPFULNESS,
        "model": team.check("biased").report.candidate.digest,
        "reason": 'Prüfung;=1+1,\t+2\n-3 "=4" <img src=x> [a](http://b)',
        "approver": "compliance lead",
        "expires": "2999-01-01",
        "worst": 0,
    }
    team.policy(name="=HYPERLINK(1)", waivers=[waiver])
    team.check("biased")
    team.expect(0, "signing.pub", "export")
    shutil.unpack_archive("polgate-audit.zip", "bundle")
    text = (team.path / "bundle" / "records.csv").read_text(encoding="utf-8-sig")
    row = list(csv.DictReader(text.splitlines()))[-1]
    assert (row["policy"], row["actor"]) == ("'=HYPERLINK(1)", "'@SUM(A1)")
    assert "Prüfung" in row["waivers"]
    assert not re.search(r'(^|[,;\t])\s*"*[=+@]', text, re.MULTILINE)
    card = (team.path / "bundle" / "model-card.md").read_text()
    assert "compliance lead" in card
    assert "Weights digest" not in card  # a served model has none
    assert "<img" not in card
    assert "[a](" not in card
