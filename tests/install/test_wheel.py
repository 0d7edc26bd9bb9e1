import zipfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).parents[2]


def test_the_wheel_holds_every_data_file_and_preset(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    wanted = {
        *(path.relative_to(ROOT) for path in (ROOT / "polgate").rglob("*.*")),
        *("polgate" / path.relative_to(ROOT) for path in (ROOT / "policies").iterdir()),
    }
    with zipfile.ZipFile(wheel) as archive:
        missing = wanted - set(map(Path, archive.namelist()))
    assert {path for path in missing if path.suffix != ".pyc"} == set()
