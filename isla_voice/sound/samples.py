"""Sound, as every layer passes it."""

import numpy as np
import numpy.typing as npt

Samples = npt.NDArray[np.float32]  # Mono, between -1 and 1.

HEARING_RATE = 16_000
SPEAKING_RATE = 24_000
