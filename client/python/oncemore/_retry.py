import asyncio
import random

# How long a server may be out of reach before a client gives up, in seconds.
PATIENCE = 60.0
FIRST_DELAY, LONGEST_DELAY = 0.25, 5.0


async def back_off(attempt: int) -> None:
    """Waits longer after each failure, and spread out, so that a restarted server is not hit by all at once."""
    await asyncio.sleep(min(FIRST_DELAY * 2 ** min(attempt, 8), LONGEST_DELAY) * random.uniform(0.5, 1))
