"""Observing simulated games and intervening in them. Both lanes run this package."""

from workbench.engine.checkpoints import Scratch
from workbench.engine.probes.ablation import Ablation
from workbench.engine.probes.recorder import Recorder
from workbench.engine.probes.steering import Steerer


class Probe(Scratch):
    """A batch's three instruments. One that is not wanted is empty, and does nothing."""

    recorder: Recorder
    ablation: Ablation
    steerer: Steerer

    def begin_game(self, number: int, at: int, seed: int) -> int:
        """For the job's game `number`, which is the batch's game `at`. Returns the seed to play it with."""
        self.ablation.game_number = number
        return self.steerer.begin_game(number, at, seed)
