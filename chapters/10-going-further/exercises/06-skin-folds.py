# %% [markdown]
# # The missing skin folds
#
# Does the thickness of a fold of skin on the arm say anything about diabetes, once blood glucose and age are known?
# We have records of women of Pima heritage (Smith and colleagues, 1988), but for about a third of them the fold was
# not recorded.
#
# | Column | Meaning |
# |---|---|
# | `type` | has diabetes: `No` or `Yes` |
# | `skin` | thickness of the skin fold, in mm |
# | `glu` | blood glucose in a tolerance test |
# | `age` | age in years |
#
# You need [missing values](../08-missing-values.ipynb). Replace each `...` with your work, then run the `lk.check`
# cell below it.

# %%
import numpy as np
import pandas as pd
import statsmodels.api as sm
from formulaic import model_matrix
from scipy import stats

import labkit as lk

women = lk.load("pima-gaps")[["type", "skin", "glu", "age"]]
# WITH SEED: women = lk.redraw(women, seed=SEED, fraction=0.85)
formula = "type ~ skin + glu + age"
women.isna().sum()

# %% [markdown]
# These are the lesson's functions.


# %%
def impute(data, column, predictors, rng):
    text = dict.fromkeys(data.select_dtypes("string"), object)  # model_matrix misreads this type.
    X = model_matrix(predictors, data.astype(text), na_action="raise").to_numpy()
    values = data[column].to_numpy(dtype=float, copy=True)
    gaps = np.isnan(values)
    if np.linalg.matrix_rank(X[~gaps]) < X.shape[1]:
        raise ValueError(f"A predictor has a level with no known {column}, or repeats what the others say.")
    weights = rng.exponential(size=(~gaps).sum())
    line = sm.WLS(values[~gaps], X[~gaps], weights / weights.mean()).fit()  # weighted least squares
    values[gaps] = rng.normal(line.predict(X[gaps]), np.sqrt(line.scale))
    return data.assign(**{column: values})


def pool(fits):
    m = len(fits)
    estimates = pd.DataFrame([fit.coef for fit in fits])
    within = pd.DataFrame([lk.tidy(fit)["std_error"] ** 2 for fit in fits]).mean()
    between = (1 + 1 / m) * estimates.var()
    estimate, error = estimates.mean(), np.sqrt(within + between)
    margin = stats.t.ppf(0.975, df=(m - 1) * (1 + within / between) ** 2) * error
    return pd.DataFrame(
        {"estimate": estimate, "std_error": error, "low": estimate - margin, "high": estimate + margin}
    )


# %% [markdown]
# ## 1. Who has the gaps?
#
# Model whether `skin` is missing, from the other three columns. Store in `gap_ratio` the odds ratio of a gap for ten
# more years of age.
#
# <details><summary>Hint</summary>
#
# Make a new column from `women["skin"].isna()`, and use it as the response.
#
# </details>

# %%
### BEGIN SOLUTION
gaps = lk.glm("gap ~ type + glu + age", women.assign(gap=women["skin"].isna()))
gap_ratio = np.exp(10 * gaps.coef["age"])
lk.odds_ratios(gaps, per={"age": 10, "glu": 10}).drop("Intercept")
### END SOLUTION

# %%
lk.key(
    "gap_ratio", gap_ratio, kind="odds ratio", mistakes={"That is for one year.": np.exp(gaps.coef["age"])}
)

# %% [markdown]
# ## 2. Impute
#
# Store in `helpers` the set of columns from which `skin` should be imputed, such as `{"glu"}`.

# %%
### BEGIN SOLUTION
helpers = {"type", "glu", "age"}
### END SOLUTION

# %%
lk.key(
    "helpers",
    helpers,
    among=["type", "glu", "age"],
    mistakes={
        "Without the outcome, the guesses have no link to it, and dilute the slope.": {"glu", "age"},
        "The model's other predictors belong in the imputation too.": {"type"},
    },
)

# %% [markdown]
# Make 200 imputations, fit `formula` to each, and pool the fits. Store the pooled standard error of `skin` in
# `skin_error`, and that of `glu` in `glucose_error`. Your random numbers will differ from ours, and the check allows
# for that.

# %%
### BEGIN SOLUTION
rng = np.random.default_rng(1)
fits = [lk.glm(formula, impute(women, "skin", "type + glu + age", rng)) for _ in range(200)]
pooled = pool(fits)
skin_error = pooled.loc["skin", "std_error"]
glucose_error = pooled.loc["glu", "std_error"]
pooled.assign(complete_error=lk.tidy(lk.glm(formula, women))["std_error"]).round(4)
### END SOLUTION

# %%
within = np.mean([lk.tidy(fit).loc["skin", "std_error"] for fit in fits])
between = np.std([fit.coef["skin"] for fit in fits], ddof=1)
complete = lk.tidy(lk.glm(formula, women))["std_error"]
lk.key(
    "skin_error",
    skin_error,
    points=2,
    tolerance=0.09,
    mistakes={
        "That is only the error within the fits. Add their disagreement.": within,
        "That is only the spread between the fits. Add the variance within them.": between,
        "That is the variance. Take its square root.": skin_error**2,
    },
)
lk.key(
    "glucose_error",
    glucose_error,
    tolerance=0.04,
    mistakes={"That is from the complete cases alone. Pool the fits to the filled tables.": complete["glu"]},
)
per_mm, absent = np.exp(pooled.loc["skin"]), women["skin"].isna().sum()
assert gap_ratio > 1 and glucose_error < 0.95 * complete["glu"], "imputing must help with glucose"
assert abs(skin_error / complete["skin"] - 1) < 0.1, "imputing must do little for the skin fold"

# %% [markdown]
# ## 3. Conclusion
#
# Write the paragraph for a paper. Say who had gaps, what you did and assumed, and what you found about skin folds.
# Why did imputation help one standard error more than the other?

# %% [markdown]
# <!-- BEGIN SOLUTION: conclusion -->
# Skin fold was missing for `= absent:.0f` of `= len(women):.0f` women, more often for older ones. We imputed it 200
# times from diabetes, glucose and age, and pooled the fits by Rubin's rules. This assumes that, among women alike in
# those three, the unmeasured folds resemble the measured ones. That would fail if the thickest folds were too large to
# measure.
#
# At the same glucose and age, each millimetre multiplies the odds of diabetes by about `= per_mm["estimate"]:.2f`, with
# a 95% interval from `= per_mm["low"]:.3f` to `= per_mm["high"]:.3f`. So
# `= "there is some evidence of a link" if per_mm["low"] > 1 else "a link is not established"`, and a sizeable one over
# ten millimetres is possible.
#
# The standard error for glucose fell, since `= absent:.0f` real glucose readings came back into the analysis. That for
# skin fold hardly changed, because those women have no skin fold to contribute.
#
# **Rubric**
#
# - 1 point: reports how many values were missing and for whom, and how they were imputed.
# - 1 point: states the assumption of missing at random in plain words.
# - 1 point: interprets the pooled estimate with its interval.
# - 1 point: explains that imputation recovers the observed values of incomplete rows, and creates no information.
# <!-- END SOLUTION -->

# %%
lk.published("pima-imputed", pooled)
