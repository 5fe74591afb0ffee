"""What the home page shows: a picture of each page, and the guided experiments."""

from dataclasses import dataclass, replace
from functools import cache
from urllib.parse import urlencode

from pages.ui.charts.plots import Figure
from pages.ui.classifying import maps
from pages.ui.fitting import figures as fit_figures
from regression.analysis.classification import Classification
from regression.analysis.fit import Fit
from regression.analysis.samples import CLASS_SAMPLES, FIT_SAMPLES
from regression.tables import select_classes, select_fit
from regression.validation.plan import Plan


@cache
def descent_preview() -> Figure:
    fit = Fit(select_fit(FIT_SAMPLES["students"].table))
    return replace(fit_figures.bands(fit, 0), title="100 simulated students", height=240)


@cache
def classes_preview() -> Figure:
    study = Classification(select_classes(CLASS_SAMPLES["iris"].table), Plan())
    figure = maps.with_legend(study, maps.around(study, [2, 3], study.typical))
    return replace(figure, title="Fisher's 150 irises", height=240)


@dataclass(frozen=True)
class Experiment:
    question: str
    action: str
    page: str
    settings: dict[str, str]
    answer: str

    @property
    def link(self) -> str:
        return f"{self.page}?{urlencode(self.settings)}"


DESCENT = (
    Experiment(
        "Is a higher learning rate always faster?",
        "Set the rate to 3",
        "gradient_descent",
        {"rate": "3"},
        "No. On scaled data descent is stable only below α = 2. At 3, every step jumps over the "
        "minimum and lands twice as far away, so the cost grows about fourfold each time.",
    ),
    Experiment(
        "The cost curve is flat. Has it converged?",
        "Run the textbook settings",
        "gradient_descent",
        {"rule": "row", "scale": "false", "rate": "0.0001"},
        "No. After ten iterations the curve barely moves, yet it ends 143% above the best cost, "
        "with a slope of 0.94 where the exact fit has 0.60. It is creeping along a valley floor.",
    ),
    Experiment(
        "What does scaling do?",
        "Start unscaled, then click Reset",
        "gradient_descent",
        {"scale": "false", "rate": "0.0004", "iterations": "10000"},
        "It turns a narrow valley, which curves about 34,000 times as sharply across as along, "
        "into a round bowl. Unscaled, even a rate near the limit is far from done after 10,000 "
        "iterations. Scaled, α = 0.1 converges within 100, and at α = 1 one step is enough.",
    ),
    Experiment(
        "Can momentum cross a narrow valley?",
        "Add momentum, unscaled",
        "gradient_descent",
        {"scale": "false", "rate": "0.0004", "iterations": "2000", "momentum": "0.99"},
        "Yes. Without momentum this run needs about 141,000 iterations to converge. With β = 0.99 "
        "the steps along the floor add up while those across it cancel, and about 1,790 will do.",
    ),
    Experiment(
        "Why does mini-batch never quite arrive?",
        "Step on two rows at a time",
        "gradient_descent",
        {"rule": "minibatch", "batch": "2", "rate": "0.2", "iterations": "150"},
        "Each pair of rows pulls towards its own line, so the path hovers around the minimum. "
        "With a batch of all 100 rows the noise is gone, and the same run converges.",
    ),
)
CURVES = (
    Experiment(
        "Does a curve that fits better predict better?",
        "Bend it to degree 12",
        "gradient_descent",
        {"sample": "crop", "degree": "12", "view": "Validation"},
        "No. From degree 4 to 12 the typical miss on training rows falls, but on unseen rows it "
        "rises from 1.4 to 15. The curve has learnt the noise: that is overfitting.",
    ),
    Experiment(
        "Can a wild curve be tamed without losing a term?",
        "Start at degree 12, then raise the penalty",
        "gradient_descent",
        {"sample": "crop", "degree": "12", "view": "Validation", "against": "penalty"},
        "Yes. A ridge penalty of 0.01 takes the typical miss on unseen rows from 15 to 1.4. Too "
        "much is no better than too little: at 100 the curve is nearly flat, and misses by 3.6.",
    ),
    Experiment(
        "Do longer bills go with shallower bills?",
        "Fit one line, then add species under Columns",
        "gradient_descent",
        {"sample": "penguins", "x": "bill_length_mm", "y": "bill_depth_mm"},
        "Only if the species are mixed. One line has a slope of -0.09, but with a line for each "
        "species it is +0.20. A trend that turns round within groups is Simpson's paradox.",
    ),
)
CLASSES = (
    Experiment(
        "Two passes score 100%. Is the model perfect?",
        "Try a lucky seed",
        "classification",
        {"seed": "5"},
        "No, the splits were lucky. Over 1,000 splits the same model averages between 96% and 97%, "
        "and an unlucky split scores about 90%.",
    ),
    Experiment(
        "Does the order of the classes matter?",
        "Put setosa in the middle",
        "classification",
        {"order": "Iris-versicolor", "passes": "100"},
        "For rounded least squares, very much: it falls from about 96% to about 44%, because one "
        "straight score cannot put setosa between two species that resemble each other. Switch to "
        "LDA, which needs no order, and it is about 98%.",
    ),
    Experiment(
        "Is a model that is 88% right a good one?",
        "Predict defaults, then lower the threshold",
        "classification",
        {"table": "loans", "scheme": "k-fold"},
        "Not if the class that matters is rare. Always saying no is 86% right, and this model "
        "finds only 39% of the defaults. A threshold of 0.15 finds 76%, at the price of false "
        "alarms: accuracy falls to 82%. The ROC curve stays put, as the model is the same.",
    ),
    Experiment(
        "Can logistic regression learn a curved boundary?",
        "Watch it fail, then set the degree to 2",
        "classification",
        {"table": "kiln", "method": "logistic", "scheme": "k-fold"},
        "Yes, given curved terms. No straight line fences in the sound pots, so degree 1 gets "
        "46.5% right. With squares and a product the boundary closes into an oval: 87.5%.",
    ),
)
LESSONS = {"Gradient descent": DESCENT, "Curves and overfitting": CURVES, "Classification": CLASSES}
EXPERIMENTS = (*DESCENT, *CURVES, *CLASSES)
