# %% [markdown]
# # Is the line straight?
#
# In Araihazar, Bangladesh, the more arsenic a family's well held, the likelier they were to switch to another. But
# does a rise from 1 to 2 (hundreds of micrograms per litre) matter just as much as a rise from 5 to 6? The model
# `switch ~ arsenic` says so: it multiplies the odds by the same number for both. It would say so whatever the data
# looked like, because we gave it no other choice.
#
# Here you will check that claim by eye, and bend the model if the data bend. The 3,020 households are those of Gelman
# and Hill (2007).

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import labkit as lk

lk.plot.use_style()
wells = lk.load("wells")

# %% [markdown]
# ## Log odds without a model
#
# In linear regression you would draw a scatter plot. Here each household gives only a yes or a no, so there is no
# trend to see until we put households together. Sort them by arsenic, and cut them into ten **bins** with about as
# many in each. That is what `pd.qcut` does.

# %%
tenth = pd.qcut(wells["arsenic"], 10, precision=2)
pd.crosstab(tenth, wells["switch"])

# %% [markdown]
# Each bin has a share who switched, and so it has odds and [log odds](../../book/glossary.md#log-odds-logit) too.
#
# **Predict.** Suppose that `switch ~ arsenic` is exactly right. Plotted against arsenic, which of these should
# scatter about a straight line?
#
# <details><summary>The share who switched in each bin</summary>
#
# **No.** It is the natural thing to plot, but the model bends probabilities into an S to keep them between 0 and 1. A
# curve in that plot could be just what the model expects.
#
# </details>
#
# <details><summary>The odds of switching in each bin</summary>
#
# **No.** Each unit of arsenic *multiplies* the odds by the same number, so they curve upwards, like savings that earn
# interest.
#
# </details>
#
# <details><summary>The log odds of switching in each bin</summary>
#
# **Yes.** The model is $\text{log odds} = \beta_0 + \beta_1 x$. That is the one scale on which it promises a straight
# line, so that is where we check it.
# </details>

# %% tags=["hide-input"]
# Draw the model on three scales
assumed = lk.glm("switch ~ arsenic", wells)
grid = pd.DataFrame({"arsenic": np.linspace(0.5, 9.5, 100)})
scales = {"Share": "response", "Odds": "odds", "Log odds": "link"}
fig, axes = plt.subplots(3, figsize=(4.8, 5.4), sharex=True, layout="constrained")
for ax, (name, scale) in zip(axes, scales.items(), strict=True):
    ax.plot(grid["arsenic"], assumed.predict(grid, scale=scale))
    ax.set(ylabel=name)
axes[0].set(title="What the model expects")
axes[-1].set(xlabel="Arsenic (hundreds of µg/L)")
lk.plot.describe(
    fig, "One model on three scales. The share levels off, the odds soar, and the log odds are straight."
)

# %% [markdown]
# These are three views of one model. Now we work out the real bins on the scale where it is straight.
#
# In the tenth with the least arsenic, 117 households switched and 203 did not. Divide to get the odds, and take the
# logarithm.

# %%
odds = 117 / 203
print(f"odds {odds:.2f}, log odds {np.log(odds):.2f}")

# %% [markdown]
# The log odds are negative because fewer than half switched. Log odds that come straight from counts, with no model,
# are called an **empirical logit**.
#
# **Your turn.** Put the *two* bins with the most arsenic together. Find the empirical logit of those households, and
# store it in `worst_logit`.

# %%
### BEGIN SOLUTION
worst_logit = np.log((203 + 226) / (98 + 74))
### END SOLUTION

# %%
lk.key(
    "worst_logit",
    worst_logit,
    kind="log odds",
    mistakes={
        "That is the log of the share. Odds divide the yeses by the noes.": np.log(429 / (429 + 172)),
        "That uses base 10. We need the natural logarithm, np.log.": np.log10(429 / 172),
        "That is the last bin alone. Add the counts of the one before it.": np.log(226 / 74),
    },
)

# %% [markdown]
# <details><summary>Hint</summary>
#
# Add up the last two rows of the table. Divide the yeses by the noes, and put the result inside `np.log(...)`.
#
# </details>
#
# <details><summary>Answer</summary>
#
# ```python
# worst_logit = np.log((203 + 226) / (98 + 74))
# ```
#
# About five households switched for every two that stayed, so the log odds are 0.91.
#
# </details>
#
# labkit does this for each of the ten bins, and draws the best straight line through them.

# %%
lk.plot.empirical_logits("switch ~ arsenic", wells, bins=10, xlabel="Arsenic (hundreds of µg/L)")

# %% [markdown]
# We do not expect the points to sit exactly on the line. The bars show how far chance could move each one. What
# matters is a *pattern*. These points start below the line, run above it through the middle, and end below it. They
# climb steeply and then ease off. So the first extra unit of arsenic seems to matter more than the later ones.
#
# The number of bins is your choice. Too few will hide a bend, and too many make every point noisy. Try `bins=5` and
# `bins=30`, and believe the shape that persists.
#
# ## First repair: a logarithm
#
# "Steep, then easing off" is what a logarithm does. On a log scale every *doubling* is a step of the same size, so
# going from 1 to 2 counts as much as going from 4 to 8. That spreads out the low values and pulls in the high ones.

# %%
lk.plot.empirical_logits("switch ~ log(arsenic)", wells, bins=10, xlabel="Log of arsenic")

# %% [markdown]
# The heights of the points have not changed. They have only moved sideways, and much of the bend has gone, though the
# lowest bin is still low. The model `switch ~ log(arsenic)` says that each doubling of arsenic multiplies the odds by
# the same number.
#
# ## Second repair: a square
#
# Another way to bend a line is to add the square of the predictor, which makes a parabola:
#
# $$\text{log odds} = \beta_0 + \beta_1 x + \beta_2 x^2.$$
#
# If $\beta_2 = 0$, this is the straight line again. So the two models are
# [nested](../../book/glossary.md#nested-models), and a [drop in deviance](../04-inference/03-deviance.ipynb) tests
# the null hypothesis that there is no bend. In a formula, arithmetic goes inside `I(...)`.

# %%
straight = lk.glm("switch ~ arsenic", wells)
squared = lk.glm("switch ~ arsenic + I(arsenic**2)", wells)
lk.anova(straight, squared)

# %% [markdown]
# One more coefficient lowers the deviance by 9.94, with a p-value of 0.0016. That is good evidence that the log odds
# are not straight in arsenic.
#
# **Your turn.** Does `distance`, the metres to the nearest safe well, need a bend too? Test its square in the same
# way, leaving arsenic out, and store the p-value in `bend_p`. You may type it in from the table.

# %%
### BEGIN SOLUTION
line = lk.glm("switch ~ distance", wells)
parabola = lk.glm("switch ~ distance + I(distance**2)", wells)
bend_p = lk.anova(line, parabola)["p_value"].iloc[-1]
### END SOLUTION

# %%
lk.key(
    "bend_p",
    bend_p,
    kind="p-value",
    mistakes={
        "That is the test for arsenic. Put distance in both formulas.": lk.anova(straight, squared)[
            "p_value"
        ].iloc[-1],
        "That is the drop in deviance. Read on to its p-value.": line.deviance - parabola.deviance,
    },
)

# %% [markdown]
# <details><summary>Hint</summary>
#
# Fit two models. The larger keeps `distance` and adds `I(distance**2)`. Give both to `lk.anova`.
#
# </details>
#
# <details><summary>Answer</summary>
#
# ```python
# line = lk.glm("switch ~ distance", wells)
# parabola = lk.glm("switch ~ distance + I(distance**2)", wells)
# bend_p = lk.anova(line, parabola)["p_value"].iloc[-1]
# ```
#
# The p-value is 0.13, so these data give little evidence of a bend in distance.
#
# </details>
#
# ## Which repair?
#
# Both repairs follow most of the bins well. But a few wells hold far more arsenic than the typical well of any bin,
# up to nearly 10.
#
# **Predict.** What does the model with the square say as arsenic rises from 6 to 10?
#
# <details><summary>Switching keeps rising, but ever more slowly</summary>
#
# **No.** That is what the bins suggest, and what the logarithm says. A parabola cannot ease off for ever.
#
# </details>
#
# <details><summary>Switching becomes less and less likely</summary>
#
# **Yes.** A parabola that eases off must reach a top and then come down, whether or not any household behaves like
# that.
#
# </details>
#
# <details><summary>Switching levels off at a steady value</summary>
#
# **No.** That would be sensible, but a parabola has no flat stretch. It is level only for an instant, at its top.
#
# </details>

# %%
logged = lk.glm("switch ~ log(arsenic)", wells)

# %% tags=["hide-input"]
# Draw the picture
ax = lk.plot.curve(straight, points="binned", band=False, label="straight")
lk.plot.curve(squared, points=False, band=False, label="squared", ax=ax)
lk.plot.curve(logged, points=False, band=False, label="logged", ax=ax)
ax.set(xlabel="Arsenic (hundreds of µg/L)", ylabel="Probability of switching")
lk.plot.describe(ax, "Three fitted curves. The squared one turns down past 5; the other two keep rising.")

# %% [markdown]
# The parabola claims that more poison means less switching. That is a by-product of fitting the bend on the left,
# where nearly all the households are. Always draw a curve before you believe it.
#
# The logged model is not nested with the others, so there is no drop in deviance to test. We compare the three by
# [AIC](../04-inference/05-comparing-models.ipynb), for which lower is better.

# %%
pd.Series({"straight": straight.aic, "squared": squared.aic, "logged": logged.aic}).round(1)

# %% [markdown]
# The logarithm beats the parabola by 11 points, and makes more sense. So a rise from 1 to 2 does matter more than a
# rise from 5 to 6: in this model you must go from 5 to 10 to match it, since that too is a doubling.
# A report should add that we chose this shape after looking at the data.
#
# Try a logarithm for a positive predictor with a long right tail, and a square when the response may really rise and
# then fall. [Splines](05-splines.ipynb) are for when neither will do.
#
# ## When a count is zero
#
# A small bin may hold only one outcome. Group the households by distance, in steps of 100 metres.

# %%
stretch = pd.cut(wells["distance"], [0, 100, 200, 300, 400])
pd.crosstab(stretch, wells["switch"])

# %% [markdown]
# None of the three most remote households switched. Their odds are 0, and 0 has no logarithm. Dropping the bin would
# hide the very households that switched least. The usual remedy, which labkit's plots use, is to add a half to both
# counts:
#
# $$\text{empirical logit} = \log \frac{\text{yeses} + 1/2}{\text{noes} + 1/2}.$$
#
# This hardly changes a large bin. The remote one gets $\log(0.5 / 3.5) = -1.95$, a rough figure from three
# households. The halves are only for the picture. The model is fitted to the data as they are.
# <!-- constant: 0.5, 3.5 --> <!-- computed: log(0.5 / 3.5) -->
#
# ## What else are we assuming?
#
# Straightness is one of a short list of assumptions. This chapter and the next work through it.
#
# | We assume that | If not | To find out |
# |---|---|---|
# | The response is a yes or no, or counts yeses in a known number of trials | We need [another kind of model](../06-extensions/05-generalized-linear-models.ipynb) | Tabulate it |
# | The log odds are straight in each term | Odds ratios and predictions are off | Plot empirical logits and [residuals](02-residuals.ipynb) |
# | Given the predictors, one row's outcome says nothing about another's | Intervals are usually too narrow | Ask whether the rows came in [clusters](../06-extensions/03-clustered-data.ipynb) |
# | Counts vary as much as binomial counts do | Intervals are usually too narrow | Test the [fit](../06-extensions/01-goodness-of-fit.ipynb) |
# | Predictors are measured accurately | A lone slope is usually too near zero | Measure some rows twice |
#
# > **A common slip.** Checking for normal residuals and constant variance. Those are assumptions of least squares,
# > and logistic regression makes neither. Nor does a [factor](../../book/glossary.md#factor) need a check for
# > straightness, since each level has its own coefficient.
#
# ## What to remember
#
# - Cut a numeric predictor into bins and plot each bin's log odds. Look for a run of points on one side of the line.
# - Add a half to both counts, so that a bin with only one outcome stays in the picture.
# - Test a square by the drop in deviance, compare a logarithm by AIC, and draw whichever you choose.
#
# <details><summary>The same in R and in statsmodels</summary>
#
# ```r
# bin <- cut(wells$arsenic, quantile(wells$arsenic, 0:10 / 10), include.lowest = TRUE)
# tally <- table(bin, wells$switch)
# plot(tapply(wells$arsenic, bin, mean), log((tally[, "yes"] + 0.5) / (tally[, "no"] + 0.5)))
# straight <- glm(switch ~ arsenic, family = binomial, data = wells)
# anova(straight, update(straight, . ~ . + I(arsenic^2)), test = "Chisq")
# AIC(update(straight, . ~ log(arsenic)))
# ```
#
# ```python
# import statsmodels.formula.api as smf
#
# coded = wells.assign(switched=(wells["switch"] == "yes").astype(int))
# shapes = ["arsenic", "arsenic + I(arsenic**2)", "np.log(arsenic)"]
# [smf.logit(f"switched ~ {shape}", coded).fit(disp=False).aic for shape in shapes]
# ```
#
# </details>
#
# Empirical logits take one predictor at a time. To check a model that has several, go on to
# [Residuals](02-residuals.ipynb).
