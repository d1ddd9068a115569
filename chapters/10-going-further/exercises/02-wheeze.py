# %% [markdown]
# # Wheezing and mothers' smoking
#
# Do the children of mothers who smoke wheeze more? A study in Ohio checked each child at the ages of 7, 8, 9 and 10
# (Fitzmaurice and Laird, 1993).
#
# | Column | Meaning |
# |---|---|
# | `id` | the child |
# | `resp` | 1 if the child wheezed, 0 if not |
# | `age` | age less nine, in years |
# | `smoke` | 1 if the mother smoked when the study began, 0 if not |
#
# You need [repeated measures](../03-repeated-measures.ipynb). Replace each `...` with your work, then run the
# `lk.check` cell below it.

# %%
import numpy as np
import pandas as pd
import statsmodels.api as sm
import statsmodels.formula.api as smf
from scipy import stats
from scipy.special import expit

import labkit as lk

wheeze = lk.load("wheeze")
# WITH SEED: wheeze = wheeze[wheeze["id"].isin(lk.redraw(wheeze[wheeze["age"] == 0], seed=SEED, fraction=0.8)["id"])]
plain = lk.glm("resp ~ smoke + age", wheeze)
lk.tidy(plain)

# %% [markdown]
# That fit takes every row for a new child. This is the lesson's function.


# %%
def fit_gee(formula, data, person):
    data = data.copy()  # statsmodels misreads the types that convert_dtypes gives, so make plain ones.
    for name in data.select_dtypes(["string", "boolean", "number"]):
        data[name] = [np.nan if pd.isna(value) else value for value in data[name]]
    response = formula.split("~")[0].strip()
    if not data[response].dropna().isin([0, 1]).all():  # Given labels, statsmodels may model the wrong one.
        raise ValueError(f"Code {response} as 0 and 1.")
    model = smf.gee(
        formula,
        groups=person,
        data=data.astype({response: float}),  # Given True and False, it would model False.
        family=sm.families.Binomial(),  # The default is a straight line.
        cov_struct=sm.cov_struct.Exchangeable(),  # The default is no correlation.
    )
    if np.linalg.matrix_rank(model.exog) < model.exog.shape[1]:
        raise ValueError("A predictor has a level with no rows, or repeats what the others say.")
    return model.fit(ddof_scale=0)  # This estimates the correlation as R does.


# %% [markdown]
# ## 1. The population
#
# Fit the same formula by GEE. Store in `population_ratio` the odds ratio for smoking. Store in `error_ratios` GEE's
# standard errors divided by those of `plain`, for `smoke` and for `age`, in that order. Before you run it, guess
# whether each will be above or below 1.

# %%
### BEGIN SOLUTION
gee = fit_gee("resp ~ smoke + age", wheeze, "id")
population_ratio = np.exp(gee.params["smoke"])
error_ratios = (gee.bse / lk.tidy(plain)["std_error"])[["smoke", "age"]]
print(np.exp(gee.conf_int().assign(odds_ratio=gee.params)).round(2))
print(error_ratios.round(2))
### END SOLUTION

# %%
from labkit.course.practice import say  # noqa: F401 (the model answers use it)

straight = smf.gee("resp ~ smoke + age", "id", wheeze).fit()
lk.key(
    "population_ratio",
    population_ratio,
    kind="odds ratio",
    mistakes={
        "That is from GEE's default, a straight line. Give it the binomial family.": np.exp(
            straight.params["smoke"]
        )
    },
)
lk.key(
    "error_ratios",
    error_ratios,
    mistakes={
        "Divide the other way: GEE's by the plain fit's.": 1 / error_ratios,
        "Those compare variances. Compare the standard errors.": error_ratios**2,
    },
)

# %% [markdown]
# ## 2. The child
#
# Fit a random intercept for each child. Store its odds ratio for smoking in `child_ratio`.

# %%
### BEGIN SOLUTION
mixed = lk.glm("resp ~ smoke + age + (1 | id)", wheeze)
child_ratio = np.exp(mixed.coef["smoke"])
print(f"odds ratio {child_ratio:.2f}; SD of the shifts {mixed.group_sd:.2f}")
### END SOLUTION

# %%
lk.key(
    "child_ratio",
    child_ratio,
    kind="odds ratio",
    mistakes={"That is the ratio for the population. Add `(1 | id)` to the formula.": population_ratio},
)

# %% [markdown]
# Use that model for nine-year-olds whose mothers did not smoke. Store in `typical` the risk of a child whose shift is
# zero, and in `rate` the share of all such children who wheeze.
#
# <details><summary>Hint</summary>
#
# For these children both predictors are 0. For the share, average the risk over many normal shifts.
#
# </details>

# %%
### BEGIN SOLUTION
shifts = mixed.group_sd * stats.norm.ppf(np.linspace(0.0005, 0.9995, 1000))
typical = expit(mixed.coef["Intercept"])
rate = expit(mixed.coef["Intercept"] + shifts).mean()
print(f"typical {typical:.3f}; rate {rate:.3f}; GEE {expit(gee.params['Intercept']):.3f}")
### END SOLUTION

# %%
lk.key("typical", typical, kind="probability", mistakes={"That is the average over all the children.": rate})
lk.key(
    "rate",
    rate,
    points=2,
    kind="probability",
    tolerance=0.03,
    mistakes={"That is the typical child. Turn each shift into a risk first, and then average.": typical},
)
population_limits = np.exp(gee.conf_int().loc["smoke"])
assert population_limits.iloc[0] < 1 < population_ratio, "smoking must lean towards harm, and be unsure"
assert error_ratios["age"] < 1 < error_ratios["smoke"], "one standard error must rise, and one fall"

# %% [markdown]
# ## 3. Conclusion
#
# A health department wants to compare rates of wheezing in the two kinds of home. Which odds ratio should it use, and
# what does it show? Explain why one standard error rose and the other fell, and why the typical child's risk is so
# far from the rate.

# %% [markdown]
# <!-- BEGIN SOLUTION: conclusion -->
# It should use GEE's, which compares populations. At the same age, the odds of wheezing among smokers' children are
# `= population_ratio:.2f` times those among other children (95% interval `= say.limits(population_limits)`). That
# leaves room for no effect and for a sizeable one, and the homes may differ in other ways. The ratio of
# `= child_ratio:.2f` compares two children who are equally prone.
#
# Smoking differs only between children, so four checks of one child partly repeat each other, and its standard error
# rose. Age changes within each child, who serves as her own control, and its standard error fell.
#
# The typical child's risk is `= typical:.2f`, but the rate is `= rate:.2f`. Most children seldom wheeze, and a few
# wheeze nearly every year. Those few raise the average.
#
# **Rubric**
#
# - 1 point: chooses the population-averaged ratio, and interprets it with its interval.
# - 1 point: explains the two standard errors by comparisons between children and within them.
# - 1 point: explains that a minority of prone children lifts the average above the typical risk.
# <!-- END SOLUTION -->

# %%
lk.published("wheeze-gee", estimate=gee.params, std_error=gee.bse, correlation=gee.cov_struct.dep_params)
lk.published("wheeze-random-intercept", lk.tidy(mixed), group_sd=mixed.group_sd)
