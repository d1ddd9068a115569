# %% [markdown]
# # Ordered responses
#
# Is the government doing too little for people in poverty, about the right amount, or too much? The World Values
# Surveys asked this in four countries in 1995–97. We begin in the United States, and ask whether men and women answer
# differently.
#
# The three answers have an order, like grades or the stages of a disease, but no distances. Such a response is
# **ordinal**. You need [several predictors](../03-interpretation/02-several-predictors.ipynb) and
# [deviance](../04-inference/03-deviance.ipynb).

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from formulaic import model_matrix
from scipy import stats
from scipy.special import expit
from statsmodels.discrete.discrete_model import MNLogit
from statsmodels.miscmodels.ordinal_model import OrderedModel

import labkit as lk

lk.plot.use_style()
survey = lk.load("poverty")
order = ["Too Little", "About Right", "Too Much"]
survey["poverty"] = pd.Categorical(survey["poverty"], order, ordered=True)
usa = survey[survey["country"] == "USA"]
pd.crosstab(usa["gender"], usa["poverty"], normalize="index").round(2)

# %% [markdown]
# ## Squeeze it into yes and no?
#
# Logistic regression wants two outcomes, so the obvious move is to merge two of the answers. There are two places to
# cut. We try both, adjusting for age and religion.

# %%
low_cut = lk.glm("poverty != 'Too Little' ~ gender + age + religion", usa)
high_cut = lk.glm("poverty == 'Too Much' ~ gender + age + religion", usa)
cuts = {"above Too Little": low_cut, "above About Right": high_cut}
pd.DataFrame({name: lk.tidy(fit).loc["gender[T.male]"] for name, fit in cuts.items()}).T.round(3)

# %% [markdown]
# One analyst would announce a difference between men and women (p = 0.021), and another would report none (p =
# 0.068). Each has thrown away part of the data, and a third could try both cuts and publish the better. Yet the two
# *estimates* are close. That suggests one model, with a single slope for both cuts.
#
# ## One scale, two cut points
#
# Imagine that each person has an opinion on a smooth, hidden scale. Two **cut points**, $c_1$ and $c_2$, divide the
# scale into the three answers. Predictors slide a person's likely opinion along the scale, and the cut points stay
# put.

# %% tags=["hide-input"]
# Draw the hidden scale for two groups, with invented numbers.
fig, panels = plt.subplots(2, figsize=(5, 4.6), sharex=True, layout="constrained")
scale = np.linspace(-4.5, 5.5, 600)
for ax, centre, title in zip(panels, [-0.3, 1.3], ["One group", "A group with a higher score"], strict=True):
    height = stats.logistic.pdf(scale, centre)
    for answer, low, high, at in zip(order, [-9, -0.6, 1.6], [-0.6, 1.6, 9], [-2.6, 0.5, 3.6], strict=True):
        ax.fill_between(scale, height, where=(scale >= low) & (scale <= high), alpha=0.6)
        ax.text(at, 0.27, answer.replace(" ", "\n"), ha="center", fontsize=11)
    ax.vlines([-0.6, 1.6], 0, 0.36, color="black")
    ax.set(title=title, yticks=[], ylim=(0, 0.36), ylabel="People")
ax.set_xticks([-0.6, 1.6], ["$c_1$", "$c_2$"], fontsize=13)
ax.set_xlabel("Hidden opinion")
lk.plot.describe(
    ax, "Two bell-shaped curves cut at the same two points. The one further right has more area in Too Much."
)

# %% [markdown]
# The shaded areas are the chances of the answers. With a person's score ("eta")
# $\eta = \beta_1 x_1 + \beta_2 x_2 + \dots$, the model says
#
# $$\text{log odds of an answer above cut } j = \eta - c_j.$$
#
# That is a logistic regression for each cut, with its own intercept and the same slopes. So each predictor has one
# odds ratio, wherever you cut. This is the **proportional odds** model. statsmodels fits it, but its defaults need
# care. It takes the predictors as a [design matrix](../../book/glossary.md#design-matrix), `X`, with a column of
# numbers for each coefficient. `model_matrix` makes one from the right side of a formula.


# %%
def fit_ordered(response, predictors, data):
    text = dict.fromkeys(data.select_dtypes("string"), object)  # model_matrix misreads this type.
    X = model_matrix(predictors, data.astype(text))
    if not getattr(response.dtype, "ordered", False):  # The labels might be taken alphabetically.
        raise ValueError("Give the answers their order, with pd.Categorical(..., ordered=True).")
    if response.isna().any() or not X.index.equals(response.index):
        raise ValueError("Drop the rows with gaps, then take the answers from that same table.")
    if response.value_counts().min() == 0:
        raise ValueError("Nobody gave one of the answers. Take it out of the order.")
    if np.linalg.matrix_rank(X) < X.shape[1]:
        raise ValueError("A predictor has a level with no rows, or repeats what the others say.")
    if np.abs(X.to_numpy()).max() > 1000:  # Huge numbers spoil this model's standard errors.
        raise ValueError("Put large predictors in larger units, such as income in thousands.")
    model = OrderedModel(
        response,
        X.drop(columns="Intercept"),  # the cut points take its place
        distr="logit",  # the default is probit, which has no odds ratios
    )
    return model.fit(method="bfgs", gtol=1e-7, maxiter=1000, disp=False)  # the default can stop early


# %%
ordered = fit_ordered(usa["poverty"], "gender + age + religion", usa)
pd.DataFrame({"estimate": ordered.params, "std_error": ordered.bse, "p_value": ordered.pvalues}).round(3)

# %% [markdown]
# A positive slope means *higher* answers: later in our `order`, towards Too Much. The slope for men, 0.232, lies
# between those of the two cuts, and its standard error is smaller than either. Since $e^{0.232} = 1.26$, we say: at
# the same age and religious membership, men's odds of giving a higher answer are 1.26 times women's, wherever the
# line is drawn. Some books and programs write the model with the opposite sign, so always check the direction against
# a table of the data.
# <!-- computed: exp(0.232) -->
#
# **Your turn.** Store in `twenty_years` the odds ratio of a higher answer, for a person who is 20 years older than
# another.

# %%
### BEGIN SOLUTION
twenty_years = np.exp(20 * ordered.params["age"])
print(twenty_years.round(2))
### END SOLUTION

# %%
lk.key(
    "twenty_years",
    twenty_years,
    kind="odds ratio",
    tolerance=0.01,
    mistakes={
        "That is for one year.": np.exp(ordered.params["age"]),
        "Multiply the slope by 20 before you exponentiate, not after.": 20 * np.exp(ordered.params["age"]),
    },
)

# %% [markdown]
# <details><summary>Hint</summary>
#
# It works as in any logistic regression. The slope is `ordered.params["age"]`.
#
# </details>
#
# <details><summary>Answer</summary>
#
# ```python
# twenty_years = np.exp(20 * ordered.params["age"])
# ```
#
# The older person's odds of a higher answer are 1.29 times as high, at the same gender and religious membership.
#
# </details>

# %% [markdown]
# ## Back to probabilities
#
# > **A common slip.** The last two rows of that table look like the cut points, but the second is below the first.
# > statsmodels reports the first cut, then the *logarithm of the gap* to the next. Convert them before use.

# %%
c1, c2 = ordered.model.transform_threshold_params(ordered.params)[1:-1]
score = 40 * ordered.params["age"] + ordered.params["gender[T.male]"]  # a man of 40 with no religion
print(
    f"cuts {c1:.2f} and {c2:.2f}; above the first {expit(score - c1):.2f}, above the second {expit(score - c2):.2f}"
)

# %% [markdown]
# This man has a chance of 0.50 of answering above Too Little, and of 0.24 of answering Too Much.
#
# **Your turn.** Store in `about_right` his chance of answering About Right.

# %%
### BEGIN SOLUTION
about_right = expit(score - c1) - expit(score - c2)
print(about_right.round(2))
### END SOLUTION

# %%
lk.key(
    "about_right",
    about_right,
    tolerance=0.02,
    mistakes={
        "That is About Right or Too Much. Take away the part that you do not want.": expit(score - c1),
        "Turn each log odds into a probability first, and then subtract.": expit(c2 - c1),
        "A chance cannot be negative. Subtract the other way round.": -about_right,
        "That is his chance of Too Much.": expit(score - c2),
    },
)

# %% [markdown]
# <details><summary>Hint</summary>
#
# In the picture, the middle area is all that lies above $c_1$, less all that lies above $c_2$.
#
# </details>
#
# <details><summary>Answer</summary>
#
# ```python
# about_right = expit(score - c1) - expit(score - c2)
# ```
#
# It is 0.26. `ordered.predict()` gives all three chances for every row.
#
# </details>

# %% [markdown]
# ## Is one slope enough?
#
# Sharing a slope is an assumption. The simplest check is the one we began with: fit each cut separately, and compare
# the slopes. For gender they agreed. Now try all four countries, with Australia as the reference.

# %%
countries = fit_ordered(survey["poverty"], "country", survey)
np.exp(countries.params.filter(like="country")).round(2)

# %% [markdown]
# **Predict.** Norway's odds ratio is 0.75. If the model is right, what will the two separate logistic regressions
# give for Norway?
#
# <details><summary>Two ratios that multiply to 0.75</summary>
#
# **No.** The effect is not shared out between the cuts. Sliding the curve changes the log odds by the whole amount at
# each of them.
#
# </details>
#
# <details><summary>About 0.75 at both cuts</summary>
#
# **Yes.** That is just what "proportional odds" claims. Run the cell to see whether the data agree.
#
# </details>
#
# <details><summary>A stronger ratio at the higher cut</summary>
#
# **No.** The higher cut has lower odds in every country, and its own intercept allows for that. The *ratio* between
# countries should not change.
#
# </details>

# %%
low = lk.glm("poverty != 'Too Little' ~ country", survey)
high = lk.glm("poverty == 'Too Much' ~ country", survey)
np.exp(pd.DataFrame({"above Too Little": low.coef, "above About Right": high.coef})).drop("Intercept").round(
    2
)

# %% [markdown]
# Norway has 0.92 at one cut and 0.17 at the other. Norwegians say Too Little about as often as Australians, but they
# almost never say Too Much. Their opinions are more tightly bunched, and no sliding of one curve can describe that.
#
# For a test, compare our model with one that ignores the order and has separate slopes for each answer: the `MNLogit`
# of the next lesson. It has three more coefficients here, and twice its gain in log-likelihood (`llf`) is a drop in
# deviance.

# %%
free = MNLogit(survey["poverty"], model_matrix("C(country)", survey)).fit(disp=False)
drop, df = 2 * (free.llf - countries.llf), free.params.size - countries.params.size
print(f"drop {drop:.0f} on {df} df, where chance would rarely give over {stats.chi2.ppf(0.95, df):.1f}")

# %% [markdown]
# One slope for each country is far too few. Report the two cuts separately, or use the model that ignores the order.
#
# With a single factor, as here, the two models are [nested](../../book/glossary.md#nested-models). With other
# predictors they are not quite, and the test is only a guide. And in a large survey it will detect departures too
# small to matter, so look at the separate slopes before you give up the simpler model.
#
# ## What to remember
#
# - Merging ordered answers wastes data, and lets the choice of cut decide the result.
# - The proportional odds model has an intercept for each cut and one slope for each predictor. In statsmodels and R's
#   `polr`, a positive slope means higher answers.
# - Check it by fitting each cut separately. The slopes should agree, within their uncertainty.
#
# <details><summary>The same in R</summary>
#
# `polr` uses the logit by default, and prints the cut points themselves. `VGAM::vglm` with
# `cumulative(parallel = TRUE)` gives the slopes with the opposite sign.
#
# ```r
# fit <- MASS::polr(poverty ~ gender + age + religion, usa, Hess = TRUE)
# summary(fit)
# predict(fit, data.frame(gender = "male", age = 40, religion = "no"), type = "probs")
# ```
#
# </details>
#
# Next: [Several categories](06-several-categories.ipynb).

# %%
lk.published("poverty-usa-low", low_cut)
lk.published("poverty-usa-high", high_cut)
lk.published("poverty-countries-low", low)
lk.published("poverty-countries-high", high)
for case, fit, more in [
    (
        "poverty-usa",
        ordered,
        {"p_value": ordered.pvalues, "above": {"first": expit(score - c1), "second": expit(score - c2)}},
    ),
    ("poverty-countries", countries, {"drop": drop, "df": df}),
]:
    first, second = fit.model.transform_threshold_params(fit.params)[1:-1]
    points = {"first": first, "second": second}
    lk.published(case, estimate=fit.params, std_error=fit.bse, cut=points, log_likelihood=fit.llf, **more)
