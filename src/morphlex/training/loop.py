"""The optimisation loop that every network shares: schedule, progress and checkpoints."""

import logging
import time
from collections.abc import Callable
from contextvars import ContextVar
from pathlib import Path

import torch

from morphlex.formats.destinations import whole_or_nothing

log = logging.getLogger(__name__)
_SECONDS_BETWEEN_CHECKPOINTS = 60
_REPORTS = 10  # at least, in a run
# Cuts every run short, for a trial of a whole rebuild.
MOST_STEPS = ContextVar[int | None]("most_steps", default=None)


def optimize(
    model: torch.nn.Module,
    optimizers: list[torch.optim.Optimizer],
    loss_at: Callable[[int], torch.Tensor],
    steps: int,
    checkpoint: Path | None = None,
    seed: int = 0,
) -> None:
    """Minimise `loss_at(step)`, going on from `checkpoint` where it exists."""
    steps = min(steps, MOST_STEPS.get() or steps)
    learnt = {name: value for name, value in model.named_parameters() if value.requires_grad}
    peaks = [(group, group["lr"]) for each in optimizers for group in each.param_groups]
    done = 0
    if checkpoint and checkpoint.exists():
        done, weights, states = torch.load(checkpoint, weights_only=True)
        model.load_state_dict(weights, strict=False)
        for optimizer, state in zip(optimizers, states, strict=True):
            optimizer.load_state_dict(state)
        groups = [group for each in optimizers for group in each.param_groups]
        peaks = [(group, peak) for group, (_, peak) in zip(groups, peaks, strict=True)]
    saved_at, losses = time.monotonic(), []
    model.train()
    for step in range(done, steps):
        torch.manual_seed(seed * steps + step)  # so that a resumed run equals an unbroken one
        for group, peak in peaks:
            group["lr"] = peak * min((step + 1) / (0.04 * steps + 1), 1 - step / steps)
        loss = loss_at(step)
        loss.backward()
        dense = [p for p in learnt.values() if p.grad is not None and not p.grad.is_sparse]
        torch.nn.utils.clip_grad_norm_(dense, 1.0)
        for optimizer in optimizers:
            optimizer.step()
            optimizer.zero_grad()
        losses.append(loss.item())
        is_milestone = (step + 1) * _REPORTS // steps > step * _REPORTS // steps
        if is_milestone or time.monotonic() - saved_at > _SECONDS_BETWEEN_CHECKPOINTS:
            log.info("step %d of %d: loss %.4f", step + 1, steps, sum(losses) / len(losses))
            saved_at, losses = time.monotonic(), []
            if checkpoint:
                with whole_or_nothing(checkpoint) as file:
                    torch.save((step + 1, learnt, [each.state_dict() for each in optimizers]), file)
    model.eval()


def fast_dtype(device: torch.device) -> torch.dtype:
    """bfloat16 where the hardware has it; elsewhere it is emulated, and slower than float32."""
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = device.type == "cpu" and torch.cpu.get_capabilities().get("avx512_bf16", False)
    return torch.bfloat16 if native else torch.float32
