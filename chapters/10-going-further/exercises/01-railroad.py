# %% [markdown]
# # The railroad vote, refitted
#
# Around 1870, the communities of Hale County, Alabama, voted on a subsidy for a railroad. Did support fall with
# distance from the line? The [case study](../../08-case-studies/04-alabama.ipynb) found far more scatter than a
# binomial model allows, and one town, Greensboro, with many of the votes. Now you have two models that describe such
# scatter.
#
# | Column | Meaning |
# |---|---|
# | `community` | its name |
# | `YesVotes`, `NumVotes` | votes for the subsidy, and all votes |
# | `distance` | miles from the proposed line |
# | `pctBlack` | per cent of residents who were Black |
#
# You need [the beta-binomial model](../01-beta-binomial.ipynb) and
# [random intercepts](../02-random-intercepts.ipynb). The data are from Bayer and Fitzgerald (2011), by way of Roback
# and Legler. Replace each `...` with your work, then run the `lk.check` cell below it.

# %%
import numpy as np
import pandas as pd
from formulaic import model_matrix
from scipy import optimize, stats
from scipy.special import expit
from statsmodels.tools.numdiff import approx_hess

import labkit as lk

hale = lk.load("hale")
# WITH SEED: hale = lk.redraw(hale, seed=SEED, successes="YesVotes", trials="NumVotes", keep=0.7)
binomial = lk.glm("YesVotes ~ distance + pctBlack", hale, trials="NumVotes")
lk.tidy(binomial)

# %% [markdown]
# That is the binomial fit, and these are the lesson's functions.


# %%
def shapes(p, rho):
    total = 1 / rho - 1
    return p * total, (1 - p) * total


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


# %% [markdown]
# ## 1. A beta-binomial
#
# Fit the beta-binomial model with the same two predictors. Store in `mile_ratio` the odds ratio for one more mile,
# and in `correlation` the estimate of $\rho$.

# %%
### BEGIN SOLUTION
table, rho, log_likelihood = fit_beta_binomial(
    hale["YesVotes"], hale["NumVotes"], "distance + pctBlack", hale
)
mile_ratio = np.exp(table.loc["distance", "estimate"])
correlation = rho
print(f"odds ratio {mile_ratio:.2f}; rho {rho:.2f}")
print(table.round(3))
### END SOLUTION

# %%
unweighted = "That is the binomial or quasi-binomial estimate. This model changes the estimates too."
lk.key("mile_ratio", mile_ratio, kind="odds ratio", mistakes={unweighted: np.exp(binomial.coef["distance"])})
lk.key(
    "correlation",
    correlation,
    mistakes={"That is the total of the two shapes. Give rho itself.": 1 / rho - 1},
)

# %% [markdown]
# ## 2. What is Greensboro worth?
#
# Store in `greensboro` that town's effective size, in independent voters. Store in `county` the total for all the
# communities.
#
# <details><summary>Hint</summary>
#
# A community of $m$ voters is worth $m / \{1 + (m - 1)\rho\}$.
#
# </details>

# %%
### BEGIN SOLUTION
votes = hale.set_index("community")["NumVotes"]
effective = votes / (1 + (votes - 1) * rho)
greensboro = effective["Greensboro"]
county = effective.sum()
print(
    f"Greensboro {greensboro:.1f} of {county:.0f}, with {votes['Greensboro'] / votes.sum():.0%} of the votes"
)
### END SOLUTION

# %%
lk.key(
    "greensboro",
    greensboro,
    mistakes={
        "That is the factor by which its variance grows. Divide its votes by it.": votes["Greensboro"]
        / greensboro
    },
)
lk.key(
    "county",
    county,
    mistakes={
        "That treats the county as one community. Work out each, then add.": votes.sum()
        / (1 + (votes.sum() - 1) * rho)
    },
)

# %% [markdown]
# ## 3. A random intercept
#
# Give each community a random intercept instead. Store their standard deviation in `spread`, and the odds ratio for
# one more mile in `within_ratio`.
#
# <details><summary>Hint</summary>
#
# Each community is a group with one row. That works here because a row holds many votes.
#
# </details>

# %%
### BEGIN SOLUTION
mixed = lk.glm("YesVotes ~ distance + pctBlack + (1 | community)", hale, trials="NumVotes")
spread = mixed.group_sd
within_ratio = np.exp(mixed.coef["distance"])
print(f"SD {spread:.2f}; odds ratio {within_ratio:.2f}")
lk.tidy(mixed)
### END SOLUTION

# %%
lk.key("spread", spread, mistakes={"That is the variance. Give the standard deviation.": spread**2})
lk.key(
    "within_ratio",
    within_ratio,
    kind="odds ratio",
    mistakes={"That is the beta-binomial's ratio, which describes the average share.": mile_ratio},
)
z_values = pd.DataFrame(
    {"beta": table["estimate"] / table["std_error"], "mixed": lk.tidy(mixed)["statistic"]}
)
assert z_values.loc["distance"].between(-2.8, -1.3).all(), "both models must suggest a fall, and not be sure"
assert z_values.loc["pctBlack"].abs().max() < 1.96 and within_ratio < mile_ratio

# %% [markdown]
# ## 4. Conclusion
#
# What can a historian now say about distance, and about race? Explain why your two odds ratios differ, and why
# neither model is as sure as the binomial.

# %% [markdown]
# <!-- BEGIN SOLUTION: conclusion -->
# Both models suggest that support fell with distance, and neither is sure. Each mile multiplies the odds by
# `= mile_ratio:.2f` in the beta-binomial model and by `= within_ratio:.2f` with a random intercept, and each slope is
# only about two standard errors from zero. With 11 communities even that flatters the evidence. Neither model finds a
# link with the share of Black residents, though both leave room for one. And totals for communities cannot say how any
# individual voted.
#
# The first ratio describes the average share among communities at a given distance. The second compares communities
# with the same shift, and so lies further from 1, because the communities differ so much (SD `= spread:.2f`).
#
# The binomial model counted every voter as independent. With a correlation of `= correlation:.2f`, the whole county is
# worth about `= county:.0f` independent voters, and Greensboro about `= greensboro:.1f`, much like any village.
#
# **Rubric**
#
# - 1 point: reports the effect of distance from both models, with caution that suits 11 communities.
# - 1 point: does not claim that race had no effect, or draw conclusions about individuals.
# - 1 point: explains the gap between the ratios as an average over communities against a comparison of like ones.
# - 1 point: uses the correlation or the effective sizes to explain the larger standard errors.
# <!-- END SOLUTION -->

# %%
lk.published("hale-beta-binomial", table, rho=rho, log_likelihood=log_likelihood)
lk.published("hale-random-intercept", lk.tidy(mixed), group_sd=mixed.group_sd)
