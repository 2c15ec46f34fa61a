"""Run stages in order, and pass over those that an earlier run finished."""

import logging
import shutil
import zlib
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from morphlex.store import MANIFEST
from morphlex.training.rebuild.stages import Job, Stage

log = logging.getLogger(__name__)
_DONE = "done"  # in a stage's scratch folder: the checksum of what it made


@dataclass(frozen=True)
class Builder:
    stages: Mapping[str, Stage]
    models: Path
    cache: Path
    steps: int | None = None  # of each network, in a trial

    def plan(self, wanted: Collection[str]) -> list[str]:
        """These stages and whatever they need that the model folder lacks, each after its needs."""
        order: list[str] = []

        def visit(name: str) -> None:
            is_there = self.stages[name].ships and (self.models / name / MANIFEST).exists()
            if name not in order and (name in wanted or not is_there):
                for need in self._needs(name).values():
                    visit(need)
                order.append(name)

        for name in wanted:
            visit(name)
        return order

    def run(self, plan: Iterable[str], again: Collection[str] = ()) -> None:
        """Stages in `again` are run even if they are finished."""
        for name in plan:
            stage, job = self.stages[name], self.job(name)
            done = job.scratch / _DONE
            if done.exists():
                if name not in again and done.read_text() == _checksum(job.output):
                    continue
                done.unlink()
                if not stage.ships:  # it would go on from what it finds
                    shutil.rmtree(job.scratch)
            log.info("building %s", name)
            job.scratch.mkdir(parents=True, exist_ok=True)
            stage.build(job)
            job.checkpoint.unlink(missing_ok=True)
            done.write_text(_checksum(job.output))

    def job(self, name: str) -> Job:
        """The scratch folder is named after the inputs, so nothing stale is ever resumed."""
        inputs = {short: self._output(full) for short, full in self._needs(name).items()}
        facts = [self.steps, *map(_checksum, inputs.values())]
        scratch = self.cache / f"{name}-{zlib.crc32(repr(facts).encode()):08x}"
        output = self.models / name if self.stages[name].ships else scratch / "output"
        return Job(output, scratch, inputs, is_trial=self.steps is not None)

    def _output(self, name: str) -> Path:
        return self.models / name if self.stages[name].ships else self.job(name).output

    def _needs(self, name: str) -> dict[str, str]:
        """The full name of each."""
        group = name.partition("/")[0]
        return {it: it if "/" in it else f"{group}/{it}" for it in self.stages[name].needs}


def _checksum(folder: Path) -> str:
    value = 0
    for path in sorted(folder.rglob("*")):
        if path.is_file():
            value = zlib.crc32(path.read_bytes(), value)
    return f"{value:08x}"
