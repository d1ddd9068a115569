# %% [markdown]
# # The beta-binomial model
#
# A lung disease has just reached a herd of 20 cattle. How likely is it that half the herd or more catches it in the
# first three months? A vet who must plan for the worst needs that chance, and the average will not do.
#
# You need [overdispersion](../06-extensions/02-overdispersion.ipynb) and
# [likelihood](../02-model/02-likelihood.ipynb). The data follow 15 Ethiopian herds through up to four quarters
# (Lesnoff and colleagues, 2004). In each row, `incidence` of the `size` animals became new cases.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from formulaic import model_matrix
from scipy import optimize, stats
from scipy.special import expit
from statsmodels.tools.numdiff import approx_hess

import labkit as lk

lk.plot.use_style()
cbpp = lk.load("cbpp")

# %% [markdown]
# ## The binomial answer
#
# The first quarter is the reference level, so the intercept gives its risk. `sf(9)` is the chance of more than 9
# cases.

# %%
binomial = lk.glm("incidence ~ period", cbpp, trials="size")
risk = expit(binomial.coef["Intercept"])
print(f"risk {risk:.2f}; chance of 10 or more in 20: {stats.binom(20, risk).sf(9):.2%}")

# %% [markdown]
# About one herd in 190, says the model. Now look at the first quarter of the 15 real herds.

# %%
first = cbpp[cbpp["period"] == 1]
print(sorted((first["incidence"] / first["size"]).round(2)))

# %% [markdown]
# Two of the 15 reached a half, and one had no case at all. The binomial model gives every herd the same risk, and so
# makes the extremes far too rare. A [quasi-binomial](../../book/glossary.md#quasi-binomial) fit would widen our
# intervals, but it only stretches a variance. It has no distribution from which to read the vet's chance.
#
# ## Give each herd a risk of its own
#
# Make a count in two steps. First draw the herd's risk from a **beta distribution**, a family of curves that live
# between 0 and 1. Then let each animal fall ill with that risk. The count that results is **beta-binomial**.
#
# Two numbers describe the curve: the mean risk $p$, and $\rho$ ("rho"), which says how much the risks differ. Rho is
# also the correlation between two animals of one herd. If one is ill, the herd's risk is probably high, and that is
# bad news for the other. SciPy wants two other numbers, so we convert.


# %%
def shapes(p, rho):
    total = 1 / rho - 1
    return p * total, (1 - p) * total


# %% [markdown]
# **Predict.** We keep the mean risk as it is and raise $\rho$. What happens to the chance that a herd has no case at
# all?
#
# <details><summary>It falls</summary>
#
# **No.** More spread does make bad outbreaks more common. But the mean is fixed, so other herds must do better to
# make up for them.
#
# </details>
#
# <details><summary>It stays the same</summary>
#
# **No.** The average count stays the same. The chance of any one count depends on the spread too.
#
# </details>
#
# <details><summary>It rises</summary>
#
# **Yes.** Herds move away from the middle in both directions, so there are more with no case and more with very many.
#
# </details>

# %% tags=["hide-input"]
# Draw the two steps for a small and a larger rho.
fig, (top, bottom) = plt.subplots(2, figsize=(5, 5.6), layout="constrained")
risks, counts = np.linspace(0.005, 0.8, 200), np.arange(17)
for each, style in [(0.01, "o--"), (0.15, "s-")]:
    top.plot(risks, stats.beta.pdf(risks, *shapes(risk, each)), style[1:], label=f"ρ = {each}")
    bottom.plot(counts, stats.betabinom.pmf(counts, 20, *shapes(risk, each)), style, markersize=4)
top.set(title="Step 1: draw the herd's risk", xlabel="Risk", ylabel="Density")
bottom.set(title="Step 2: count its cases", xlabel="Cases among 20 animals", ylabel="Probability")
top.legend(fontsize=11)
lk.plot.describe(
    top, "With rho 0.01, risks stay near 0.22 and counts near 4. With rho 0.15, both spread widely each way."
)

# %% [markdown]
# The upper curves are *densities*: they are highest where risks are most common. As $\rho$ shrinks to zero, every
# herd gets the same risk and we are back at the binomial.
#
# ## Fit it
#
# The predictors set the mean as always, $\operatorname{logit}(p) = \beta_0 + \beta_1 x_1 + \dots$, and $\rho$ is one
# more unknown. The rest is maximum likelihood. We write down the log of the probability of our counts, and SciPy
# searches for the peak. It looks for minima, so we hand it *minus* the log-likelihood.
#
# Outside labkit, we must turn the predictors into numbers ourselves. `model_matrix` takes the right side of a formula
# and makes the [design matrix](../../book/glossary.md#design-matrix), `X`: a column of 1s for the intercept, and a
# column for each slope. Then `X @ coefficients` multiplies each column by its coefficient and adds up, which gives
# every row's log odds.
#
# You can copy this function without following every line. `misfit` is the model. The rest checks the data, finds the
# peak, and gets standard errors from its sharpness.


# %%
def fit_beta_binomial(successes, trials, predictors, data):
    text = dict.fromkeys(data.select_dtypes("string"), object)  # model_matrix misreads this type.
    X = model_matrix(predictors, data.astype(text))
    if successes.isna().any() or trials.isna().any() or not X.index.equals(successes.index):
        raise ValueError("Drop the rows with gaps, then take the counts from that same table.")
    if (successes % 1).any() or not successes.between(0, trials).all() or trials.max() < 2:
        raise ValueError("Give counts of successes out of several trials, and not shares or 0/1 rows.")
    if np.linalg.matrix_rank(X) < X.shape[1]:
        raise ValueError("A predictor has a level with no rows, or repeats what the others say.")
    # The search works best on unrelated columns of one size. `back` leads back to our own.
    back = np.linalg.inv(np.linalg.qr(X / np.sqrt(len(X)), mode="r"))
    scaled = X.to_numpy() @ back

    def misfit(guess):
        p, rho = expit(scaled @ guess[:-1]), expit(guess[-1])  # expit keeps both between 0 and 1.
        return -stats.betabinom.logpmf(successes, trials, *shapes(p, rho)).sum()

    best = optimize.minimize(misfit, np.zeros(len(back) + 1), jac="3-point")
    rho = expit(best.x[-1])
    if rho < 1e-6 or not np.abs(best.jac).max() < 0.01:  # At a peak, the slope is nearly zero.
        raise ValueError(f"No peak was found. If rho ({rho:.1g}) is near zero, fit a binomial model.")
    covariance = np.linalg.inv(approx_hess(best.x, misfit, epsilon=1e-3))[:-1, :-1]
    errors = np.sqrt(np.diag(back @ covariance @ back.T))
    table = pd.DataFrame({"estimate": back @ best.x[:-1], "std_error": errors}, index=X.columns)
    return table, rho, -best.fun


# %%
table, rho, log_likelihood = fit_beta_binomial(cbpp["incidence"], cbpp["size"], "period", cbpp)
print(f"rho = {rho:.3f}")
table.assign(binomial_error=lk.tidy(binomial)["std_error"]).round(2)

# %% [markdown]
# Two animals of one herd have a correlation of 0.084. That sounds slight, yet the intercept's standard error has
# grown from 0.14 to 0.23. Read the coefficients as usual: $e^{-0.97} = 0.38$, so the odds of a new case in the second
# quarter are 0.38 times those in the first.
# <!-- computed: exp(-0.97) -->
#
# > **A common slip.** SciPy's result has a `hess_inv`, which looks like the covariance matrix of the estimates. It is
# > only a rough note that the search kept along the way. Measure the peak afresh, as `approx_hess` does.
#
# Unlike the quasi-binomial, this model has a likelihood, so we can compare it with the binomial by
# [AIC](../../book/glossary.md#aic-bic). It has five unknowns: four coefficients and $\rho$.

# %%
unknowns = len(table) + 1
aic = -2 * log_likelihood + 2 * unknowns
print(f"AIC: binomial {binomial.aic:.1f}, beta-binomial {aic:.1f}")
mean_risk = expit(table.loc["Intercept", "estimate"])
print(f"mean risk in the first quarter: {mean_risk:.2f}")

# %% [markdown]
# The beta-binomial wins easily, and the mean risk has hardly moved.
#
# **Your turn.** Answer the vet. Complete this line for the chance of 10 or more cases among 20 animals. The `*` hands
# on both of the numbers that `shapes` gives.
#
# ```python
# bad_outbreak = stats.betabinom(20, *shapes(___, ___)).sf(___)
# ```

# %%
### BEGIN SOLUTION
bad_outbreak = stats.betabinom(20, *shapes(mean_risk, rho)).sf(9)
print(bad_outbreak.round(3))
### END SOLUTION

# %%
herd = stats.betabinom(20, *shapes(mean_risk, rho))
lk.key(
    "bad_outbreak",
    bad_outbreak,
    kind="probability",
    tolerance=0.02,
    mistakes={
        "That uses the binomial fit's risk. Use this model's own, `mean_risk`.": (
            stats.betabinom(20, *shapes(risk, rho)).sf(9)
        ),
        "That leaves out exactly 10 cases: `sf(k)` is the chance of more than k.": herd.sf(10),
        "That is the chance of exactly 10 cases. Count the worse outbreaks too.": herd.pmf(10),
        "That is the binomial chance, with one risk for all herds.": stats.binom(20, mean_risk).sf(9),
    },
)

# %% [markdown]
# <details><summary>Hint</summary>
#
# `shapes` takes the mean risk first. Ten or more is the same as more than nine.
#
# </details>
#
# <details><summary>Answer</summary>
#
# ```python
# bad_outbreak = stats.betabinom(20, *shapes(mean_risk, rho)).sf(9)
# ```
#
# The chance is 0.057, or one herd in 18: ten times what the binomial model said.
#
# </details>

# %% [markdown]
# ## What is a large herd worth?
#
# A beta-binomial count from $m$ animals has variance
#
# $$m\,p\,(1-p) \times \{1 + (m-1)\rho\}.$$
#
# The first part is the binomial variance. The factor in braces grows with the herd, where the quasi-binomial uses one
# factor for all. Divide $m$ by it, and you have the number of *independent* animals that would tell us as much about
# $p$: the herd's **effective size**.
#
# **Predict.** With our $\rho$, a herd of 10 is worth about 6 independent animals. What is a herd of 1,000 worth?
#
# <details><summary>About 12</summary>
#
# **Yes.** A thousand animals tell us this herd's own risk very exactly. But that risk is still just one draw from the
# beta distribution.
#
# </details>
#
# <details><summary>About 60</summary>
#
# **No.** That would be some gain for a hundred times the work, but even this is too hopeful. The factor in braces
# grows almost as fast as the herd.
#
# </details>
#
# <details><summary>About 600</summary>
#
# **No.** That scales up in proportion, as the quasi-binomial does. Here the factor in braces grows with the herd.
#
# </details>

# %%
animals = pd.Series([1, 10, 30, 100, 1000], name="animals")
worth = pd.DataFrame({"effective size": animals / (1 + (animals - 1) * rho)}).set_index(animals)
worth.round(1)

# %% [markdown]
# No herd is ever worth more than $1/\rho$ animals. So one huge group cannot dominate a beta-binomial fit, as it can a
# binomial or quasi-binomial one. When groups differ greatly in size, the estimates change as well as their standard
# errors.
#
# **Your turn.** You can afford to test 200 animals. Store in `few_herds` the total effective size of 4 herds of 50,
# and in `many_herds` that of 40 herds of 5.

# %%
### BEGIN SOLUTION
few_herds = 4 * 50 / (1 + 49 * rho)
many_herds = 40 * 5 / (1 + 4 * rho)
print(f"{few_herds:.0f} and {many_herds:.0f}")
### END SOLUTION

# %%
one, whole = "That is one herd. Add up over all the herds.", "That treats all 200 animals as one herd."
together = 200 / (1 + 199 * rho)
lk.key("few_herds", few_herds, tolerance=0.015, mistakes={one: few_herds / 4, whole: together})
lk.key("many_herds", many_herds, tolerance=0.015, mistakes={one: many_herds / 40, whole: together})

# %% [markdown]
# <details><summary>Hint</summary>
#
# Find the effective size of one herd, then multiply by the number of herds.
#
# </details>
#
# <details><summary>Answer</summary>
#
# ```python
# few_herds = 4 * 50 / (1 + 49 * rho)
# many_herds = 40 * 5 / (1 + 4 * rho)
# ```
#
# They are worth 39 and 150 independent animals. For the same number of tests, many small groups teach you far more
# about the mean.
#
# </details>

# %% [markdown]
# ## What to remember
#
# - The beta-binomial model draws a risk for each row, then counts. It has a likelihood, so it gives AIC and the
#   chance of any count.
# - $\rho$ is the correlation within a group, and no group is worth more than $1/\rho$ independent trials.
# - It needs counts: a 0/1 row cannot show extra scatter. Its standard errors are too hopeful when the rows are few.
#
# <details><summary>The same in R</summary>
#
# ```r
# fit <- glmmTMB::glmmTMB(cbind(incidence, size - incidence) ~ period, cbpp, family = glmmTMB::betabinomial)
# summary(fit)
# 1 / (1 + sigma(fit))  # rho, from what glmmTMB calls the dispersion parameter
# ```
#
# </details>
#
# We drew a fresh risk for every row, as if a herd began each quarter with no history. If some herds are always worse
# than others, we need the next lesson: [Random intercepts](02-random-intercepts.ipynb).

# %%
lk.published("cbpp-binomial", binomial, risk=risk, ten_or_more=stats.binom(20, risk).sf(9))
lk.published(
    "cbpp-beta-binomial", table, worth, rho=rho, log_likelihood=log_likelihood, aic=aic, mean_risk=mean_risk
)
