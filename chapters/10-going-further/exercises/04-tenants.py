# %% [markdown]
# # Satisfied tenants
#
# A survey in Copenhagen asked householders how satisfied they were with their rented homes (Madsen, 1976). A housing
# association wants to know whether tenants who feel that they have a say are happier.
#
# | Column | Meaning |
# |---|---|
# | `Sat` | satisfaction: `Low`, `Medium` or `High` |
# | `Infl` | the influence that they feel they have on the management: `Low`, `Medium` or `High` |
# | `Type` | `Tower`, `Apartment`, `Atrium` or `Terrace` |
# | `Cont` | opportunity for contact with other residents: `Low` or `High` |
#
# You need [ordered responses](../05-ordered-responses.ipynb) and
# [several categories](../06-several-categories.ipynb). Replace each `...` with your work, then run the `lk.check`
# cell below it.

# %%
import numpy as np
import pandas as pd
from formulaic import model_matrix
from scipy.special import expit
from statsmodels.discrete.discrete_model import MNLogit
from statsmodels.miscmodels.ordinal_model import OrderedModel

import labkit as lk

housing = lk.load("housing")
# WITH SEED: housing = lk.redraw(housing, seed=SEED, fraction=0.8)
satisfaction = housing["Sat"].cat.as_ordered()
X = model_matrix("Infl + Type + Cont", housing)
pd.crosstab(housing["Infl"], housing["Sat"], normalize="index").round(2)

# %% [markdown]
# This is the lesson's function.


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


# %% [markdown]
# ## 1. One odds ratio
#
# Fit the proportional odds model with all three predictors. Store in `say_ratio` the odds ratio of greater
# satisfaction, for high against low influence.

# %%
### BEGIN SOLUTION
ordered = fit_ordered(satisfaction, "Infl + Type + Cont", housing)
say_ratio = np.exp(ordered.params["Infl[T.High]"])
np.exp(ordered.conf_int().assign(odds_ratio=ordered.params)).iloc[:-2].round(2)
### END SOLUTION

# %%
from labkit.course.practice import say  # noqa: F401 (the model answers use it)

probit = OrderedModel(satisfaction, X.drop(columns="Intercept")).fit(method="bfgs", disp=False)
lk.key(
    "say_ratio",
    say_ratio,
    kind="odds ratio",
    mistakes={
        'That is from a probit model, the default. Ask for `distr="logit"`.': np.exp(
            probit.params["Infl[T.High]"]
        ),
        "That is for medium influence.": np.exp(ordered.params["Infl[T.Medium]"]),
    },
)

# %% [markdown]
# ## 2. Three probabilities
#
# A tenant of a tower block has high influence and low contact. Store in `chances` her probabilities of low, medium
# and high satisfaction, in that order.
#
# <details><summary>Hint</summary>
#
# Tower and low contact are reference levels, so her score is a single coefficient. Convert the cut points with
# `transform_threshold_params` before you use them.
#
# </details>

# %%
### BEGIN SOLUTION
cuts = ordered.model.transform_threshold_params(ordered.params)
chances = np.diff(expit(cuts - ordered.params["Infl[T.High]"]))
print(chances.round(2))
### END SOLUTION

# %%
score = ordered.params["Infl[T.High]"]
raw = np.array([-np.inf, *ordered.params.iloc[-2:], np.inf])
lk.key(
    "chances",
    chances,
    points=2,
    mistakes={
        "The last parameter is the log of the gap between the cuts. Convert it first.": np.diff(
            expit(raw - score)
        ),
        "The sign is reversed. The log odds of being above a cut are score minus cut.": np.diff(
            expit(cuts + score)
        ),
        "Those are cumulative. Subtract to get the chance of each answer.": np.cumsum(chances),
    },
)

# %% [markdown]
# ## 3. Is one slope enough?
#
# Fit an ordinary logistic regression at each cut, with the same predictors. Store in `at_each_cut` the two odds
# ratios for high influence: first for being above `Low`, then for being above `Medium`.

# %%
### BEGIN SOLUTION
lower = lk.glm("Sat != 'Low' ~ Infl + Type + Cont", housing)
upper = lk.glm("Sat == 'High' ~ Infl + Type + Cont", housing)
at_each_cut = np.exp([lower.coef["Infl[T.High]"], upper.coef["Infl[T.High]"]])
print(at_each_cut.round(2))
### END SOLUTION

# %%
against_low = np.exp(MNLogit(satisfaction, X).fit(disp=False).params.loc["Infl[T.High]"]).to_numpy()
lk.key(
    "at_each_cut",
    at_each_cut,
    kind="odds ratio",
    mistakes={"Those compare each answer with Low alone. A cut keeps all the tenants.": against_low},
)

# %% [markdown]
# Now fit the multinomial model, which ignores the order. Store in `extra` how many more parameters it has than the
# ordered model, and in `aic_gap` its AIC minus the ordered model's.
#
# <details><summary>Hint</summary>
#
# Both fits have `params.size` and `aic`. Cut points count as parameters.
#
# </details>

# %%
### BEGIN SOLUTION
free = MNLogit(satisfaction, X).fit(disp=False)
extra = free.params.size - ordered.params.size
aic_gap = free.aic - ordered.aic
print(f"{extra} more parameters; AIC higher by {aic_gap:.1f}")
### END SOLUTION

# %%
lk.key("extra", extra, mistakes={"Count the ordered model's two cut points as well.": extra + 2})
lk.key(
    "aic_gap",
    aic_gap,
    mistakes={
        "Subtract the other way round: multinomial minus ordered.": -aic_gap,
        "That is the change in deviance. AIC also charges for each parameter.": 2 * (ordered.llf - free.llf),
    },
)
say_limits = np.exp(ordered.conf_int().loc["Infl[T.High]"])
assert aic_gap > 0 and at_each_cut.max() < 1.25 * at_each_cut.min(), "one slope must be enough"

# %% [markdown]
# ## 4. Conclusion
#
# Which model would you report, and why? Tell the association what it shows, in odds and in probabilities. Would
# giving tenants more say make them happier?

# %% [markdown]
# <!-- BEGIN SOLUTION: conclusion -->
# I would report the ordered model. The odds ratios at the two cuts are close (`= at_each_cut[0]:.2f` and
# `= at_each_cut[1]:.2f`), and the multinomial model spends six more parameters for an AIC that is `= aic_gap:.1f`
# higher.
#
# In the same kind of home and with the same contact, tenants who feel they have high influence have `= say_ratio:.2f`
# times the odds of greater satisfaction (95% interval `= say.limits(say_limits)`), wherever the line is drawn. Such a
# tenant in a tower block, with low contact, has a chance of `= chances[-1]:.2f` of being highly satisfied. But both
# answers are feelings reported by the same person. Contented people may simply feel more listened to, so the survey
# cannot show that more say would cause more satisfaction.
#
# **Rubric**
#
# - 1 point: chooses a model by the separate cuts or by AIC, in agreement with the numbers.
# - 1 point: interprets the odds ratio as one of higher satisfaction at either cut, and gives a probability.
# - 1 point: does not claim cause, and says why.
# <!-- END SOLUTION -->

# %%
points = {"first": cuts[1], "second": cuts[2]}
lk.published(
    "housing-ordered", estimate=ordered.params, std_error=ordered.bse, cut=points, log_likelihood=ordered.llf
)
lk.published(
    "housing-multinomial",
    estimate=free.params.set_axis(["Medium", "High"], axis=1),
    std_error=free.bse.set_axis(["Medium", "High"], axis=1),
    log_likelihood=free.llf,
)
