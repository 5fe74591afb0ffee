"""Settings worth trying: those that a page opens on, the classic recipe, and rates to compare."""

from dataclasses import replace

from regression import limits
from regression.descent.advice import advise
from regression.descent.run import Descent, most_iterations, run
from regression.descent.settings import ITERATIONS, Settings, ladder
from regression.descent.surface import Surface
from regression.descent.verdict import stable_below

CLASSIC = Settings(learning_rate=0.0001, iterations=100, rule="row", scale=False)
PASSES = tuple(count for count in ITERATIONS if count <= 1000)


def converging(surface: Surface) -> Settings:
    """α = 0.1 and 100 iterations where they will do, being easy to watch."""
    surface = surface.rescaled(True)
    fast = max(rate for rate in ladder(-6, 0) if rate * surface.curvatures[0] <= 1 + 1e-9)
    counts = [count for count in ITERATIONS if 100 <= count <= most_iterations(surface, Settings())]
    for rate in (min(0.1, fast), fast):
        needed = run(surface, Settings(rate, 1)).iterations_to_converge()
        if needed is not None and needed <= 1000:
            break
    if needed is not None and needed <= counts[-1]:
        return Settings(rate, next(count for count in counts if count >= needed))
    longest = Settings(rate, counts[-1])
    return advise(run(surface, longest)) or longest


def compare_rates(own: Descent) -> dict[str, Descent]:
    """Batch descent from the same start at three shares of its stability limit, and the run."""
    surface, batch = own.surface, replace(own.settings, rule="batch", iterations=1)
    limit = stable_below(surface, batch)
    trials = {
        name: replace(batch, learning_rate=float(f"{share * limit:.2g}"))
        for name, share in (("Slow", 0.01), ("Good", 0.35), ("Diverging", 1.1))
    }
    slow = run(surface, trials["Slow"]).iterations_to_converge() or limits.ITERATIONS
    count = min(max(slow, own.iterations), most_iterations(surface, batch))
    runs = {name: run(surface, replace(trial, iterations=count)) for name, trial in trials.items()}
    return runs | {"Yours": own}
