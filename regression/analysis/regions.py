"""A map of a classifier's decision regions that is true to the full model.

The map is a plane through one specimen, along the two directions that best tell the classes
apart. Every place on it is a complete specimen, coloured by the model fitted on all features.
"""

from dataclasses import dataclass

import numpy as np

from regression.analysis.specimens import Judge
from regression.checks import Floats, InputError
from regression.classify.methods import METHODS


@dataclass(frozen=True, eq=False)
class RegionMap:
    rows: Floats  # (n, 2): where the given rows fall, seen from above
    specimen: Floats
    low: Floats
    high: Floats
    regions: list[Floats]  # the corners of each class's region; none if it misses the view
    complete: bool  # nothing off the plane matters, so each row lies in the region of its class
    directions: Floats  # (2, features): one unit along each axis, in the data's units


def region_map(judge: Judge, specimen: Floats, X: Floats) -> RegionMap:
    classifier, centre = judge.classifier, judge.data.centre
    if not classifier.design.plain:
        raise InputError("The map is drawn for number features without curves.")
    weights, bias = classifier.model.weights, classifier.model.bias
    if len(bias) == 1 and not METHODS[classifier.method].uses_codes:  # the first class scores 0
        weights, bias = np.vstack([0 * weights, weights]), np.r_[0, bias]
    elif len(bias) == 1:  # the code c nearest to a score s has the most c·s - c²/2
        codes = np.arange(len(judge.data.classes))
        weights, bias = codes[:, None] * weights, codes * bias - codes**2 / 2

    # Axes: the directions in which the model's scores change. If there is only one, the second
    # is where the class means differ most without it.
    contrasts = (weights - weights.mean(axis=0)) @ judge.unwhiten.T
    _, strengths, axes = np.linalg.svd(contrasts)
    if not (strengths[1:] > 1e-8 * strengths[0]).any() and len(others := axes[1:]):
        apart = (judge.means - judge.means.mean(axis=0)) @ judge.whiten @ others.T
        axes[1] = np.linalg.svd(apart)[2][0] @ others if np.abs(apart).max() > 1e-6 else others[0]
    axes = np.vstack([axes, np.zeros_like(axes[:1])])[:2]
    axes *= np.where(axes @ (contrasts[-1] - contrasts[0]) < 0, -1, 1)[:, None]
    directions = axes @ judge.unwhiten

    places = (np.vstack([X, specimen]) - centre) @ judge.whiten @ axes.T
    here, low, high = places[-1], places.min(axis=0), places.max(axis=0)
    margin = 0.06 * np.maximum(high - low, 1)
    low, high = low - margin, high + margin

    # On the plane, class k scores slopes[k] · place + heights[k].
    slopes = weights @ directions.T
    heights = weights @ (specimen - centre) + bias - slopes @ here
    view = np.array([low, [high[0], low[1]], high, [low[0], high[1]]])
    regions = []
    for k in range(len(heights)):
        region = view
        for rival in range(len(heights)):
            region = _cut(region, slopes[k] - slopes[rival], heights[k] - heights[rival])
        regions.append(region)
    complete = not (strengths[2:] > 1e-8 * strengths[0]).any()
    return RegionMap(places[:-1], here, low, high, regions, complete, directions)


def _cut(corners: Floats, slope: Floats, height: float) -> Floats:
    """The part of a convex polygon where slope · place + height is not negative."""
    lead = corners @ slope + height
    if (lead >= 0).all():
        return corners
    kept = []
    for i in range(len(corners)):
        if (lead[i - 1] >= 0) != (lead[i] >= 0):
            share = lead[i - 1] / (lead[i - 1] - lead[i])
            kept.append(corners[i - 1] + share * (corners[i] - corners[i - 1]))
        if lead[i] >= 0:
            kept.append(corners[i])
    return np.array(kept).reshape(-1, 2)
